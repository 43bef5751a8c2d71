package main

import (
	"crypto/tls"
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
)

// These addresses are only judged; none is dialled.
func TestIsPublic(t *testing.T) {
	for _, tt := range []struct {
		name, addresses string
		public          bool
	}{
		{"public", "1.2.3.4 172.32.0.1 100.128.0.1 2600::1 ::ffff:1.2.3.4 64:ff9b::102:304", true},
		{"loopback", "127.0.0.1 127.255.0.9 ::1", false},
		{"unspecified", "0.0.0.0 0.1.2.3 ::", false},
		{"private", "10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 100.64.0.1 fd00::1 fec0::1", false},
		{"link-local", "169.254.1.1 fe80::1 fe80::1%eth0", false},
		{"multicast and reserved", "224.0.0.1 240.0.0.1 255.255.255.255 198.18.0.1 ff02::1 2001:db8::1%eth0", false},
		{"special though they look public", "192.88.99.1 3fff::1 168.63.129.16", false},
		{"private inside IPv6", "::ffff:127.0.0.1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1::1 2001::1", false},
	} {
		for address := range strings.FieldsSeq(tt.addresses) {
			if got := isPublic(netip.MustParseAddr(address)); got != tt.public {
				t.Errorf("%s: isPublic(%s) = %v", tt.name, address, got)
			}
		}
	}
}

func TestRuleHoldsAfterARedirect(t *testing.T) {
	inner, downloads := serve(t, "text/plain", []byte("secret"))
	outer := serveFunc(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, inner, http.StatusFound) })
	s := source{maxBytes: 100, transport: direct(func(to netip.AddrPort) bool { return "http://"+to.String() == outer })}
	if _, err := s.get(t.Context(), outer); !errors.Is(err, errPrivate) || !strings.Contains(err.Error(), inner) || downloads.Load() != 0 {
		t.Errorf("got %v and %d downloads", err, downloads.Load())
	}
}

func TestHTTPS(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.Proto) }))
	server.EnableHTTP2 = true
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	get := func(allowPrivate, trusted bool) (file, error) {
		s, err := newSource(options{allowPrivate: allowPrivate, maxBytes: 100})
		if err != nil {
			t.Fatal(err)
		}
		if trusted {
			s.transport.TLSClientConfig = server.Client().Transport.(*http.Transport).TLSClientConfig.Clone()
		}
		return s.get(t.Context(), server.URL)
	}

	if got, err := get(true, true); err != nil || string(got.body) != "HTTP/2.0" {
		t.Errorf("a trusted server gives %q, %v", got.body, err)
	}
	if _, err := get(false, true); !errors.Is(err, errPrivate) {
		t.Errorf("without -allow-private: %v", err)
	}
	_, err := get(true, false)
	if _, refused := errors.AsType[*tls.CertificateVerificationError](err); !refused {
		t.Errorf("an unknown certificate gives %v", err)
	}
}
