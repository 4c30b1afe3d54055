package viewer

import (
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"
)

// Listen opens a TCP address, which must be loopback: the page can change the
// world, and its traffic is not encrypted.
func Listen(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %q: it is not HOST:PORT; use 127.0.0.1:8080, or port 0 for any free one",
			address)
	}
	if !isLoopback(host) {
		return nil, fmt.Errorf("will not listen on %q, which is not loopback; "+
			"use 127.0.0.1:%s, and an SSH tunnel from another machine", address, port)
	}
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1" // Whatever the resolver says.
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, fmt.Errorf("%w; choose another port, or 0 for any free one", err)
	}
	return listener, nil
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// guard lets through only the page's own requests, and strips the token from their paths.
func guard(token string, next http.Handler) http.Handler {
	next = http.StripPrefix("/"+token, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		given, _, slash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		origin := r.Header.Get("Origin")
		switch {
		// The port may differ from ours at the near end of a tunnel.
		case !isLoopback(hostOf(r.Host)):
			http.Error(
				w, "This server answers only to a loopback address; open the URL that staffa view printed.",
				http.StatusForbidden,
			)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "This server answers only to its own page.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1:
			http.Error(
				w, "The token is missing or wrong; open the whole URL that staffa view printed.", http.StatusForbidden,
			)
		case !slash:
			http.Redirect(w, r, "/"+token+"/", http.StatusFound)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func hostOf(hostPort string) string {
	if host, _, err := net.SplitHostPort(hostPort); err == nil {
		return host
	}
	return strings.Trim(hostPort, "[]")
}
