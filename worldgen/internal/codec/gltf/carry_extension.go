package gltf

import (
	"encoding/json"
	"fmt"
	"maps"
	"mime"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// listExtensions sorts the root's extensions into the lists that we renumber, and the rest.
func (o *Original) listExtensions() {
	extensions := fieldsOf(o.reader.fields["extensions"])
	for _, name := range slices.Sorted(maps.Keys(extensions)) {
		fields, rest := fieldsOf(extensions[name]), parseTree(extensions[name])
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			if list := listOf(name, key); isRenumbered(list) {
				o.lists[list] = elementsOf(fields[key])
				o.loadBlobs(list)
				delete(rest, key)
			}
		}
		if name != PackageExtension && name != lightsExtension && (len(rest) > 0 || references[name] == nil && len(fields) == 0) {
			o.root[name] = rest
		}
	}
}

func (o *Original) loadBlobs(list string) {
	for _, element := range o.lists[list] {
		if uri := []byte(textOf(fieldsOf(element)["uri"])); len(uri) > 0 && checkURI(uri) == nil {
			o.blobs[string(uri)], _ = o.reader.load(uri) // What needs one that is absent will say so.
		}
	}
}

func (x *excerpt) carryRootExtensions() {
	for _, name := range slices.Sorted(maps.Keys(x.From.root)) {
		switch definition, taken := x.From.root[name], x.root[name]; {
		case !x.canKeep(name, definition):
		case taken != nil && !reflect.DeepEqual(taken, definition):
			x.lose(name+" on its root", "another file's is there")
		default:
			x.root[name] = definition
			x.declare(name)
		}
	}
	for i := range x.From.lists[variantList] {
		x.element(variantList, i) // All of them, so that each has the same index in every package.
	}
}

func (x *excerpt) declare(name string) { x.e.use(name, slices.Contains(x.From.reader.required, name)) }

// annotate adds the extras and extensions of anything but a node.
func (x *excerpt) annotate(o jsonObject, fields map[string][]byte) jsonObject {
	return o.tree("extensions", x.extensions(fields["extensions"], Pick{Share: Whole, Place: none})).extras(fields["extras"])
}

// extensions returns those that a share of their owner has, renumbered.
func (x *excerpt) extensions(text []byte, owner Pick) tree {
	if text == nil {
		return nil
	}
	extensions := parseTree(text)
	for _, name := range slices.Sorted(maps.Keys(extensions)) {
		definition, _ := extensions[name].(tree)
		isEmpty := len(definition) == 0
		share := owner
		if owner.Place == none && !x.Rest && slices.Contains(audioExtensions, name) {
			share.Share = Bare // A scene's music plays once.
		}
		x.renumber(definition, references[name], share)
		if name == instancingExtension || name == dracoExtension || len(definition) == 0 && !isEmpty ||
			references[name] == nil && !x.canKeep(name, extensions[name]) {
			delete(extensions, name)
		} else {
			x.declare(name)
		}
	}
	return extensions
}

// indexKey matches the keys under which extensions name the elements of glTF's own lists.
var indexKey = regexp.MustCompile(`(?i)(node[ab]?|joint|bone|seat|mesh|meshe|material|texture|image|sampler|accessor|bufferview|skin|camera|animation|index|indice|propertytable|propertyattribute)s?$`)

const cannotFollow = "it refers to other things in a way that Staffa cannot follow; say it by name in extras"

// canKeep reports whether an extension that we do not know would mean the same in another file.
func (x *excerpt) canKeep(name string, definition any) bool {
	_, isObject := definition.(tree)
	switch {
	case !isObject || !extensionName.MatchString(name):
		x.lose(fmt.Sprintf("the extension %.80q", name), "it is not in the form that glTF gives extensions; move it to extras")
	case name == "KHR_interactivity" || name == "EXT_structural_metadata" || refers("", definition):
		x.lose(name, cannotFollow)
	default:
		return true
	}
	return false
}

func refers(key string, value any) bool {
	switch value := value.(type) {
	case tree:
		for inner, child := range value {
			if _, isIndex := child.(json.Number); inner != "extras" && refers(inner, child) || key == "attributes" && isIndex {
				return true
			}
		}
	case []any:
		return slices.ContainsFunc(value, func(element any) bool { return refers(key, element) })
	case json.Number:
		return indexKey.MatchString(key) && !strings.ContainsAny(string(value), "-.")
	case string:
		return key == "uri" && !strings.Contains(value, ":")
	}
	return false
}

// renumber carries what an object refers to, and deletes the properties that this share of its owner lacks.
func (x *excerpt) renumber(t tree, all []reference, owner Pick) {
	for _, r := range all {
		if owner.Share < r.needs() {
			delete(t, r.path[0])
		}
		follow(t, r.path, func(holder tree, key string) {
			list, isList := holder[key].([]any)
			if !isList {
				list = []any{holder[key]}
			}
			var kept []int
			for _, value := range list {
				if index := indexOf(value); index != none {
					kept = append(kept, x.referent(r.list, index, holder, owner))
				}
			}
			found := len(kept)
			kept = slices.DeleteFunc(kept, func(index int) bool { return index == none })
			switch {
			case found == 0:
			case len(kept) == 0 && (key == "shape" || key == "mesh"):
				delete(t, r.path[0])
			case len(kept) == 0:
				delete(holder, key)
			case isList:
				holder[key] = kept
			default:
				holder[key] = kept[0]
			}
		})
	}
}

// follow visits the places that a path leads to, through lists too.
func follow(value any, path []string, visit func(holder tree, key string)) {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			follow(element, path, visit)
		}
	case tree:
		if len(path) > 1 {
			follow(value[path[0]], path[1:], visit)
		} else if value[path[0]] != nil {
			visit(value, path[0])
		}
	}
}

// referent returns the new index of something that an extension names.
func (x *excerpt) referent(list string, index int, holder tree, owner Pick) int {
	switch list {
	case "/nodes", looseNodes:
		return x.node(nodeKey{index, list == looseNodes})
	case "/materials":
		return x.material(index)
	case "/meshes":
		if holder["convexHull"] == true {
			owner.Cut = nil
		}
		return x.piece(index, owner.Cut, owner.Share == Whole, true)
	}
	if elements := x.From.lists[list]; owner.Cut != nil && index < len(elements) && fieldsOf(elements[index])["trimesh"] != nil {
		return x.writeElement(list, elements[index], owner)
	}
	return x.element(list, index)
}

// element carries a camera, or an element of an extension's list.
func (x *excerpt) element(list string, index int) int {
	return x.once(x.shared, item{list, index}, func(definition []byte) int { return x.writeElement(list, definition, Pick{Share: Whole}) })
}

func (x *excerpt) writeElement(list string, definition []byte, owner Pick) int {
	t := parseTree(definition)
	owner.Share = Whole
	hadMesh := t["trimesh"] != nil
	x.renumber(t, references[list], owner)
	if hadMesh && t["trimesh"] == nil || !x.embed(t) {
		return none
	}
	if list == lightList {
		mendLight(t)
	}
	for _, length := range lengths[list] {
		x.scaleLength(t, length)
	}
	delete(t, "extensions")
	if list == variantList {
		return x.list(list).intern(t) // Files that name the same variant share it.
	}
	return x.list(list).add(openObject(t).tree("extensions", x.extensions(fieldsOf(definition)["extensions"], owner)))
}

func (x *excerpt) scaleLength(t tree, path []string) {
	follow(t, path, func(holder tree, key string) {
		if length, ok := numberOf(holder[key]); ok && x.scale != 1 {
			holder[key] = min(length*x.scale, huge)
		}
	})
}

// embed stores the sound or other data that an object names, and reports whether it could.
func (x *excerpt) embed(t tree) bool {
	uri, _ := t["uri"].(string)
	data := x.From.blobs[uri]
	if view := indexOf(t["bufferView"]); view != none {
		x.From.mutex.Lock()
		data, _ = x.From.reader.embeddedImage(view) // It is any view's bytes.
		x.From.mutex.Unlock()
	} else if uri == "" || checkURI([]byte(uri)) != nil {
		return true
	} else if t["mimeType"] == nil {
		t["mimeType"] = mediaType(uri)
	}
	if len(data) == 0 {
		x.lose("a sound or light profile ("+describe([]byte(uri))+")", "it is absent or damaged; put it beside the level")
		return false
	}
	delete(t, "uri")
	t["bufferView"] = x.e.view(data, 0, 0)
	return true
}

func mediaType(uri string) string {
	if header, _, _ := strings.Cut(uri, ","); isDataURI([]byte(uri)) {
		stated, _, _ := mime.ParseMediaType(strings.TrimSuffix(header[len("data:"):], ";base64"))
		return stated
	}
	if known, ok := mediaTypes[strings.ToLower(path.Ext(uri))]; ok {
		return known
	}
	return "application/octet-stream"
}
