package main

import (
	"bufio"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"context"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path"
	"regexp"
	"strings"

	"golang.org/x/net/publicsuffix"
)

const accept = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"

// A statusError is an answer that is not the file, with the start of its body.
type statusError struct {
	status     int
	retryAfter string
	page       file
}

func (e *statusError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("the server answered %d %s", e.status, http.StatusText(e.status)))
}

func (s *source) download(ctx context.Context, u *url.URL) (file, error) {
	if s.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.timeout)
		defer cancel()
	}
	response, err := s.request(ctx, u, s.obeyRobots)
	if err != nil {
		return file{}, err
	}
	defer response.Body.Close()
	final := *response.Request.URL
	final.User = nil
	got := file{url: final.String(), mediaType: response.Header.Get("Content-Type"), name: nameOf(response)}
	body, err := decoded(response)
	if response.StatusCode >= http.StatusMultipleChoices {
		if err == nil {
			got.body, _ = io.ReadAll(io.LimitReader(body, maxErrorPage)) // what arrived is enough
		}
		return file{}, &statusError{status: response.StatusCode, retryAfter: response.Header.Get("Retry-After"), page: got}
	}
	if err == nil {
		got.body, err = s.readAll(body, response.ContentLength)
	}
	if err != nil && ctx.Err() != nil {
		err = ctx.Err() // which says more than the closed connection
	}
	return got, err
}

// request follows redirects, with cookies that last only that long.
func (s *source) request(ctx context.Context, u *url.URL, obeyRobots bool) (*http.Response, error) {
	jar, err := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List})
	if err != nil {
		return nil, err
	}
	client := http.Client{
		Transport: hops{s, obeyRobots},
		Jar:       jar,
		CheckRedirect: func(_ *http.Request, via []*http.Request) error {
			if len(via) > maxRedirects {
				return fmt.Errorf("more than %d redirects", maxRedirects)
			}
			return nil
		},
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{"User-Agent": {s.userAgent}, "Accept": {accept}, "Accept-Encoding": {"gzip, deflate"}}
	return client.Do(request)
}

// hops sees each request of a chain of redirects.
type hops struct {
	source     *source
	obeyRobots bool
}

func (h hops) RoundTrip(request *http.Request) (*http.Response, error) {
	if h.obeyRobots {
		if err := h.source.askRobots(request.Context(), request.URL); err != nil {
			return nil, err
		}
	}
	response, err := h.source.transport.RoundTrip(request)
	if err == nil && response.Header.Get("Location") != "" {
		response.Header.Set("Location", repaired(response.Header.Get("Location")))
	}
	return response, err
}

var isEscape = regexp.MustCompile(`^%[[:xdigit:]]{2}`)

// repaired escapes what browsers do and net/url refuses or sends as it is:
// spaces, bytes outside ASCII in a query, and elsewhere a percent sign that starts no escape.
func repaired(address string) string {
	address = strings.TrimSpace(address)
	var fixed strings.Builder
	inQuery, inFragment := false, false
	for i := range len(address) {
		c := address[i]
		inFragment = inFragment || c == '#'
		inQuery = (inQuery || c == '?') && !inFragment
		if c == ' ' || inQuery && c > '~' || !inQuery && c == '%' && !isEscape.MatchString(address[i:]) {
			fmt.Fprintf(&fixed, "%%%02X", c)
		} else {
			fixed.WriteByte(c)
		}
	}
	return fixed.String()
}

var bareFileName = regexp.MustCompile(`(?i)\bfilename\s*=\s*"?([^";]+)`)

func nameOf(response *http.Response) string {
	disposition := response.Header.Get("Content-Disposition")
	if _, params, _ := mime.ParseMediaType(disposition); params["filename"] != "" {
		return params["filename"]
	}
	if match := bareFileName.FindStringSubmatch(disposition); match != nil {
		return strings.TrimSpace(match[1])
	}
	return path.Base(response.Request.URL.Path)
}

// decoded undoes the content coding of a body.
func decoded(response *http.Response) (io.Reader, error) {
	body := bufio.NewReader(response.Body)
	head, _ := body.Peek(2) // the next read meets the error again
	switch coding := strings.ToLower(response.Header.Get("Content-Encoding")); {
	case len(head) < 2:
	case coding == "gzip", coding == "x-gzip":
		return gzip.NewReader(body)
	case coding == "deflate" && isZlibHeader(head):
		return zlib.NewReader(body)
	case coding == "deflate": // many servers leave the wrapping off
		return flate.NewReader(body), nil
	case coding == "br", coding == "zstd", coding == "compress":
		return nil, fmt.Errorf("the server used the coding %s, which was not offered", coding)
	}
	return body, nil
}

// isZlibHeader looks at the method and the check bits (RFC 1950, 2.2).
func isZlibHeader(head []byte) bool {
	return head[0]&0x0F == 8 && (int(head[0])<<8|int(head[1]))%31 == 0
}
