package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/staffa-sim/staffa/internal/text"
)

const (
	glbMagic    = "glTF"
	jsonChunk   = "JSON"
	binaryChunk = "BIN\x00"
	glbHeader   = 12
	chunkHeader = 8
)

var littleEndian = binary.LittleEndian

// unpack returns a file's JSON as UTF-8, and its binary chunk if it is a GLB with one.
func unpack(data []byte) (document, chunk []byte, err error) {
	document = data
	if bytes.HasPrefix(data, []byte(glbMagic)) {
		document, chunk, err = splitGLB(data)
		if err != nil {
			return nil, nil, err
		}
		document = bytes.TrimRight(document, "\x00") // The padding should be spaces.
	}
	if start := bytes.TrimLeft(document[:min(len(document), 4096)], "\x00\xef\xbb\xbf\xfe\xff \t\r\n"); len(start) == 0 || start[0] != '{' {
		return nil, nil, wrongKind(document)
	}
	if document[0] >= utf8.RuneSelf || bytes.IndexByte(document[:min(len(document), 2)], 0) >= 0 || !utf8.Valid(document) {
		decoded, err := text.Decode(document)
		if err != nil {
			return nil, nil, err
		}
		return []byte(decoded), chunk, checkNames(decoded)
	}
	return document, chunk, nil
}

var namePattern = regexp.MustCompile(`"(?:name|uri)"\s*:\s*"((?:[^"\\]|\\.)*)"`)

// checkNames refuses stray bytes where they would change an actor's id or a file's name. In a copyright, say, they do no harm.
func checkNames(document string) error {
	if utf8.ValidString(document) {
		return nil
	}
	for _, at := range namePattern.FindAllStringSubmatchIndex(document, -1) {
		if name := document[at[2]:at[3]]; !utf8.ValidString(name) {
			line := 1 + strings.Count(document[:at[2]], "\n")
			return flaw{fmt.Sprintf("line %d of its JSON: %.60q is not valid text", line, name), "export it as UTF-8, which glTF requires"}
		}
	}
	return nil
}

func splitGLB(data []byte) (document, chunk []byte, err error) {
	if len(data) < glbHeader+chunkHeader {
		return nil, nil, truncated(len(data), glbHeader+chunkHeader)
	}
	if version := littleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, wrongVersion(fmt.Sprint(version))
	}
	end := int(littleEndian.Uint32(data[8:]))
	if end > len(data) {
		return nil, nil, truncated(len(data), end)
	}
	for offset := glbHeader; offset+chunkHeader <= end; {
		length, kind, start := int(littleEndian.Uint32(data[offset:])), string(data[offset+4:offset+8]), offset+chunkHeader
		if length > len(data)-start {
			return nil, nil, broken("the chunk at byte %d claims %d bytes, but only %d follow", offset, length, len(data)-start)
		}
		if kind == jsonChunk && document == nil {
			document = data[start : start+length]
		} else if kind == binaryChunk && chunk == nil {
			chunk = data[start : start+length]
		}
		offset = start + length
	}
	if len(document) == 0 {
		return nil, nil, broken("the GLB has no JSON chunk at byte %d", glbHeader)
	}
	return document, chunk, nil
}

func truncated(got, want int) error {
	return flaw{fmt.Sprintf("the file is truncated: it ends at byte %d of %d", got, want), "copy or export it again"}
}

func wrongVersion(version string) error {
	return flaw{fmt.Sprintf("this is glTF version %.20s", text.Printable(version)), "export it as glTF 2.0"}
}

var otherFormats = []struct{ magic, name string }{
	{"Kaydara FBX", "an FBX file"}, {"; FBX", "an FBX file"}, {"BLENDER", "a Blender file"},
	{"PK\x03\x04", "a zip archive"}, {"\x1f\x8b", "a gzip archive"}, {"\x89PNG", "a PNG image"},
	{"\xff\xd8\xff", "a JPEG image"}, {"<", "HTML or XML"}, {"#usda", "a USD file"}, {"PXR-USDC", "a USD file"},
}

func wrongKind(data []byte) error {
	const fix = "export the level as glTF 2.0 (.glb or .gltf)"
	if len(bytes.TrimSpace(data)) == 0 {
		return flaw{"the file is empty", fix}
	}
	for _, format := range otherFormats {
		if bytes.HasPrefix(data, []byte(format.magic)) {
			return flaw{"this is " + format.name + ", not glTF", fix}
		}
	}
	return flaw{fmt.Sprintf("this is not glTF: it starts with %q", data[:min(len(data), 12)]), fix}
}

// InFormOf returns a GLB from [Write] as it is if other is a GLB too, and else as a .gltf with its buffer inside.
func InFormOf(other, glb []byte) ([]byte, error) {
	if bytes.HasPrefix(other, []byte(glbMagic)) {
		return glb, nil
	}
	document, chunk, err := splitGLB(glb)
	if err != nil {
		return nil, err
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(document, &fields); err != nil {
		return nil, err
	}
	if len(chunk) > 0 {
		fields["buffers"] = fmt.Appendf(nil, `[{"byteLength":%d,"uri":"data:application/octet-stream;base64,%s"}]`, len(chunk), base64.StdEncoding.EncodeToString(chunk))
	}
	return json.MarshalIndent(fields, "", " ")
}
