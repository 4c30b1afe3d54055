package testbed

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

const (
	s3Bucket = "campaigns"
	s3Region = "us-east-1"
	s3Key    = "staffa-test"
	s3Secret = "staffa-test-secret"
)

// S3 is a SeaweedFS server with one bucket, which it opens only to the keys in Env.
type S3 struct {
	Env []string

	endpoint string
}

// StartS3 returns once the bucket can be written.
func StartS3(t testing.TB) *S3 {
	t.Helper()
	program := testenv.Program(t, "weed")
	s := &S3{Env: []string{"AWS_ACCESS_KEY_ID=" + s3Key, "AWS_SECRET_ACCESS_KEY=" + s3Secret, "AWS_REGION=" + s3Region}}
	serve(t, "weed", func() *Process { return s.start(t, program) }, s.ready)
	return s
}

func (s *S3) start(t testing.TB, program string) *Process {
	dir := t.TempDir()
	identities := fmt.Sprintf(
		`{"identities": [{"name": "test", "credentials": [{"accessKey": %q, "secretKey": %q}], "actions": ["Admin"]}]}`,
		s3Key, s3Secret,
	)
	if err := os.WriteFile(filepath.Join(dir, "s3.json"), []byte(identities), 0o600); err != nil {
		t.Fatal(err)
	}
	// Without -ip it would bind and advertise the machine's outside address.
	args := []string{
		"server", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-dir=.", "-master.telemetry=false",
		"-master.electionTimeout=1s", "-master.volumeSizeLimitMB=256", "-volume.max=32", "-volume.minFreeSpace=0",
		"-filer", "-filer.localSocket=filer.sock", "-s3", "-s3.config=s3.json", "-s3.port.iceberg=0",
		"-s3.localSocket=s3.sock",
	}
	ports := FreePorts(t, 8)
	for i, service := range []string{"s3", "master", "volume", "filer"} {
		args = append(args, "-"+service+".port="+ports[2*i], "-"+service+".port.grpc="+ports[2*i+1])
	}
	s.endpoint = "http://127.0.0.1:" + ports[0]
	return Start(t, dir, Env(t), program, args...)
}

// client is made from nothing but the test's own values, so it looks for no settings.
func (s *S3) client() *s3.Client {
	return s3.New(s3.Options{
		BaseEndpoint: &s.endpoint, Region: s3Region, UsePathStyle: true, RetryMaxAttempts: 1,
		Credentials: credentials.NewStaticCredentialsProvider(s3Key, s3Secret, ""),
	})
}

func (s *S3) ready() bool {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	// It may be there from the last try.
	_, _ = s.client().CreateBucket(ctx, &s3.CreateBucketInput{Bucket: aws.String(s3Bucket)})
	_, err := s.client().PutObject(ctx, &s3.PutObjectInput{
		Bucket: aws.String(s3Bucket), Key: aws.String("ready"), Body: strings.NewReader("yes"),
	})
	return err == nil
}

// URL names a store in the bucket.
func (s *S3) URL(prefix string) string {
	return "s3://" + s3Bucket + "/" + prefix + "?use_path_style=true&region=" + s3Region + "&endpoint=" +
		url.QueryEscape(s.endpoint)
}

// Objects counts the objects below a prefix, up to a thousand.
func (s *S3) Objects(t testing.TB, prefix string) int {
	t.Helper()
	list, err := s.client().ListObjectsV2(t.Context(), &s3.ListObjectsV2Input{
		Bucket: aws.String(s3Bucket), Prefix: aws.String(prefix + "/"),
	})
	if err != nil {
		t.Fatal(err)
	}
	return len(list.Contents)
}
