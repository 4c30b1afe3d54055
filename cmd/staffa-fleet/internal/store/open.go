package store

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"gocloud.dev/blob"
	_ "gocloud.dev/blob/fileblob" // file://
	_ "gocloud.dev/blob/s3blob"   // s3://
)

// Open opens a folder, which it makes if need be, or a file:// or s3:// URL.
// Objects for S3 wait in the scratch folder until their hash is known; "" is the system's.
func Open(ctx context.Context, location, scratch string) (*Store, error) {
	address, err := bucketURL(location)
	if err != nil {
		return nil, err
	}
	s := &Store{name: (&url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path}).String(), scratch: scratch}
	prefix := ""
	if address.Scheme == "s3" {
		prefix, address.Path = strings.Trim(address.Path, "/"), ""
	} else {
		s.folder = folderOf(address)
		s.name = s.folder
	}
	if s.bucket, err = blob.OpenBucket(ctx, address.String()); err != nil {
		return nil, fmt.Errorf("cannot open the store %s: %w", s, err)
	}
	if prefix != "" {
		s.bucket = blob.PrefixedBucket(s.bucket, prefix+"/")
	}
	return s, nil
}

func bucketURL(location string) (*url.URL, error) {
	if !strings.Contains(location, "://") {
		path, err := filepath.Abs(location)
		if err != nil {
			return nil, err
		}
		return forFolder(&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}), nil
	}
	address, err := url.Parse(location)
	switch {
	case err == nil && address.Scheme == "s3" && address.Host != "" && address.User == nil:
		return address, nil
	case err == nil && address.Scheme == "file" && (address.Host == "" || address.Host == "localhost") && address.Path != "":
		return forFolder(address), nil
	}
	// The location is not repeated, as it may hold a password.
	return nil, errors.New("the store must be a folder, file:///FOLDER or s3://BUCKET[/PREFIX]; S3 takes its keys from the usual AWS settings")
}

// folderOf drops the slash before a drive letter.
func folderOf(address *url.URL) string {
	if rest := strings.TrimPrefix(address.Path, "/"); filepath.VolumeName(rest) != "" {
		return filepath.FromSlash(rest)
	}
	return filepath.FromSlash(address.Path)
}

// forFolder writes each object beside its final name, since a rename cannot cross onto a shared disk.
func forFolder(address *url.URL) *url.URL {
	query := address.Query()
	query.Set("create_dir", "1")
	query.Set("no_tmp_dir", "1")
	query.Set("metadata", "skip")
	address.RawQuery = query.Encode()
	return address
}
