package main

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"syscall"

	"golang.org/x/net/idna"
)

var errPrivate = errors.New("the address is not public, and the server was started without -allow-private")

// direct judges each address as it is dialled, after the name is resolved, so
// that neither a redirect nor a changing DNS answer gets around the rule.
func direct(allowed func(netip.AddrPort) bool) *http.Transport {
	dialer := net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		if to, err := netip.ParseAddrPort(address); err != nil || !allowed(to) {
			return errPrivate
		}
		return nil
	}}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.DialContext = dialer.DialContext
	transport.Proxy = nil // one from the environment would dial for us, unchecked
	return transport
}

// proxied dials only the proxy. That resolves the names, so only what a URL itself says can be judged.
func proxied(proxy *url.URL, allowPrivate bool) *http.Transport {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.Proxy = func(request *http.Request) (*url.URL, error) {
		if allowPrivate {
			return proxy, nil
		}
		return proxy, judgeHost(request.URL)
	}
	return transport
}

// localOrNumeric matches localhost, and the old ways to write an address, such as 127.1 and 0x7f000001.
var localOrNumeric = regexp.MustCompile(`(?i)(^|\.)(localhost|\d+|0x[[:xdigit:]]*)\.?$`)

// judgeHost refuses a host that shows by itself that it may not be public.
func judgeHost(u *url.URL) error {
	host := u.Hostname()
	if ascii, err := idna.Lookup.ToASCII(host); err == nil { // as net/http sends it
		host = ascii
	}
	addr, err := netip.ParseAddr(host)
	if err == nil && !isPublic(addr) || err != nil && localOrNumeric.MatchString(host) {
		return errPrivate
	}
	return nil
}

// Ranges of IANA's special-purpose address registries.
var (
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	nat64      = netip.MustParsePrefix("64:ff9b::/96") // the last four bytes are an IPv4 address

	notPublic = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),       // this network
		netip.MustParsePrefix("100.64.0.0/10"),   // carriers and VPNs
		netip.MustParsePrefix("192.0.0.0/24"),    // protocol assignments
		netip.MustParsePrefix("192.0.2.0/24"),    // documentation
		netip.MustParsePrefix("192.88.99.0/24"),  // 6to4 relays
		netip.MustParsePrefix("198.18.0.0/15"),   // benchmarking
		netip.MustParsePrefix("198.51.100.0/24"), // documentation
		netip.MustParsePrefix("203.0.113.0/24"),  // documentation
		netip.MustParsePrefix("240.0.0.0/4"),     // reserved
		netip.MustParsePrefix("2001::/23"),       // protocol assignments, Teredo among them
		netip.MustParsePrefix("2001:db8::/32"),   // documentation
		netip.MustParsePrefix("2002::/16"),       // 6to4, which can wrap any IPv4 address
		netip.MustParsePrefix("3fff::/20"),       // documentation

		netip.MustParsePrefix("168.63.129.16/32"), // not IANA's: on Azure it is the machine's own host
	}
)

// isPublic reports whether addr belongs to the public internet.
func isPublic(addr netip.Addr) bool {
	addr = addr.Unmap().WithZone("")
	if nat64.Contains(addr) {
		addr = netip.AddrFrom4([4]byte(addr.AsSlice()[12:]))
	}
	if !addr.IsGlobalUnicast() || addr.IsPrivate() || addr.Is6() && !globalIPv6.Contains(addr) {
		return false
	}
	return !slices.ContainsFunc(notPublic, func(p netip.Prefix) bool { return p.Contains(addr) })
}
