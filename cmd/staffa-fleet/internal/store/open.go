package store

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go/middleware"
	"gocloud.dev/blob"
	"gocloud.dev/blob/fileblob"
	_ "gocloud.dev/blob/s3blob" // s3://
)

// Open opens a folder, which it makes if need be, or a file:// or s3:// URL.
// Objects for S3 wait in the scratch folder until their hash is known; "" is the system's.
func Open(ctx context.Context, location, scratch string) (*Store, error) {
	folder, bucket, err := parseLocation(location)
	if err != nil {
		return nil, err
	}
	s := &Store{name: folder, folder: folder, scratch: scratch}
	if bucket == nil {
		// Each object is written beside its final name, since a rename cannot cross onto a shared disk.
		s.bucket, err = fileblob.OpenBucket(folder, &fileblob.Options{
			CreateDir: true, NoTempDir: true, Metadata: fileblob.MetadataDontWrite,
		})
	} else {
		s.name = (&url.URL{Scheme: bucket.Scheme, Host: bucket.Host, Path: bucket.Path}).String()
		s.bucket, err = openS3(ctx, *bucket)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the store %s: %w", s, err)
	}
	return s, nil
}

// parseLocation returns a folder or a bucket. A path never becomes a URL, which would lose a slash of \\server\share.
func parseLocation(location string) (folder string, bucket *url.URL, err error) {
	if !strings.Contains(location, "://") {
		folder, err = filepath.Abs(location)
		return folder, nil, err
	}
	address, err := url.Parse(location)
	switch {
	case err == nil && address.Scheme == "s3" && address.Host != "" && address.User == nil:
		return "", address, nil
	case err == nil && address.Scheme == "file" && (address.Host == "" || address.Host == "localhost") &&
		address.Path != "":
		return folderOf(address), nil, nil
	}
	// The location is not repeated, as it may hold a password.
	return "", nil, errors.New("the store must be a folder, file:///FOLDER or s3://BUCKET[/PREFIX]; " +
		"S3 takes its keys from the usual AWS settings")
}

// folderOf drops the slash before a drive letter.
func folderOf(address *url.URL) string {
	if rest := strings.TrimPrefix(address.Path, "/"); filepath.VolumeName(rest) != "" {
		return filepath.FromSlash(rest)
	}
	return filepath.FromSlash(address.Path)
}

func openS3(ctx context.Context, address url.URL) (*blob.Bucket, error) {
	prefix := strings.Trim(address.Path, "/")
	address.Path = ""
	bucket, err := blob.OpenBucket(ctx, address.String())
	if err != nil {
		return nil, err
	}
	// The bucket takes no options for its client or its uploads, so the client is replaced before its first use.
	var client *s3.Client
	if bucket.As(&client) {
		*client = *s3.New(client.Options(), s3.WithAPIOptions(abortDespiteInterrupt))
	}
	if prefix != "" {
		bucket = blob.PrefixedBucket(bucket, prefix+"/")
	}
	return bucket, nil
}

// abortDespiteInterrupt lets an interrupted upload be aborted. The SDK would send that request under
// the cancelled context, so S3 would never get it, and would keep the parts and charge for them.
// The request that begins an upload is seen through too, as only its answer names what to abort.
func abortDespiteInterrupt(stack *middleware.Stack) error {
	if stack.ID() != "AbortMultipartUpload" && stack.ID() != "CreateMultipartUpload" {
		return nil
	}
	const patience = 30 * time.Second
	detach := func(ctx context.Context, in middleware.InitializeInput, next middleware.InitializeHandler) (
		middleware.InitializeOutput, middleware.Metadata, error,
	) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
		defer cancel()
		return next.HandleInitialize(ctx, in)
	}
	return stack.Initialize.Add(middleware.InitializeMiddlewareFunc("DespiteInterrupt", detach), middleware.Before)
}
