package store

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

func TestAnInterruptedUploadIsAborted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var aborted atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.Method {
		case http.MethodPost:
			_, _ = io.WriteString(w,
				"<InitiateMultipartUploadResult><UploadId>one</UploadId></InitiateMultipartUploadResult>")
		case http.MethodPut:
			interrupt()
		case http.MethodDelete:
			aborted.Store(r.URL.Query().Get("uploadId") == "one")
			w.WriteHeader(http.StatusNoContent)
		}
	}))
	defer server.Close()
	absent := filepath.Join(t.TempDir(), "absent")
	for name, value := range map[string]string{
		"AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test", "AWS_EC2_METADATA_DISABLED": "true",
		"AWS_CONFIG_FILE": absent, "AWS_SHARED_CREDENTIALS_FILE": absent, "AWS_PROFILE": "",
	} {
		t.Setenv(name, value)
	}
	s, err := Open(t.Context(), "s3://bucket/prefix?use_path_style=true&region=us-east-1&endpoint="+
		url.QueryEscape(server.URL),
		"")
	must(t, err)
	defer func() { must(t, s.Close()) }()

	large := Ref{strings.Repeat("0", 2*hashBytes), 17 << 20} // Enough to go in parts.
	if err := s.upload(ctx, large, bytes.NewReader(make([]byte, large.Size))); err == nil || !aborted.Load() {
		t.Errorf("got %v, and aborted is %v", err, aborted.Load())
	}
}
