package queryapi

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi/resource"
)

// Limits on what is said of one asset.
const (
	maxKeyBytes    = 1024 // of an id too; S3's own limit
	maxNameBytes   = 256  // of a group, a label's name or one of its values
	maxLabels      = 64
	maxValues      = 256 // of one label, and of groups
	maxFieldsBytes = 64 << 10
)

var startsAsURL = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*://`)

// wantFields checks what a PUT or a PATCH says.
func (s *service) wantFields(id string, f resource.Fields, replace bool) (store.Want, error) {
	want := store.Want{ID: id, Version: f.Version, Labels: f.Labels, Groups: sortedSet(f.Groups)}
	if replace && want.Labels == nil {
		want.Labels = map[string][]string{}
	}
	if replace && want.Groups == nil {
		want.Groups = []string{}
	}
	if err := checkMetadata("body.labels", "body.groups", want); err != nil {
		return want, err
	}
	switch {
	case f.Key == "" && (replace || f.PreviewKey != ""):
		return want, invalid("body.key", "the object's key is needed; to send the bytes instead, PUT them to /v1/assets/{id}/image")
	case f.Key == "":
		return want, nil
	case !s.Push:
		return want, fault(http.StatusConflict, "body.key", "this library watches its source, so a pushed photo would appear twice: start it with --push")
	}
	want.Content = &asset.Content{Origin: asset.Pushed, Key: f.Key}
	if f.PreviewKey == "" {
		return want, checkKey("body.key", f.Key)
	}
	want.Content.Key, want.Content.Original = f.PreviewKey, f.Key
	return want, cmp.Or(checkKey("body.key", f.Key), checkKey("body.preview_key", f.PreviewKey))
}

// sortedSet keeps nil apart from empty.
func sortedSet(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

func checkMetadata(labelsAt, groupsAt string, want store.Want) error {
	if len(want.Labels) > maxLabels {
		return invalid(labelsAt, fmt.Sprintf("an asset may have at most %d labels", maxLabels))
	}
	if len(want.Groups) > maxValues {
		return invalid(groupsAt, fmt.Sprintf("an asset may be in at most %d groups", maxValues))
	}
	for name, values := range want.Labels {
		if len(values) > maxValues {
			return invalid(labelsAt, fmt.Sprintf("a label may have at most %d values", maxValues))
		}
		if err := cmp.Or(checkName(labelsAt, name), checkNames(labelsAt+"."+name, values)); err != nil {
			return err
		}
	}
	return checkNames(groupsAt, want.Groups)
}

func checkKey(at, key string) error {
	switch parts := strings.Split(key, "/"); {
	case startsAsURL.MatchString(key):
		return invalid(at, "this is a URL, and none is fetched: give the object's key in the bucket")
	case slices.Contains(parts, "..") || slices.Contains(parts, ".") || slices.Contains(parts, "") || strings.TrimSpace(key) == "":
		return invalid(at, `no part of a key, between slashes, may be empty, "." or ".."`)
	}
	return checkText(at, key, maxKeyBytes)
}

func checkNames(at string, names []string) error {
	for _, name := range names {
		if err := checkName(at, name); err != nil {
			return err
		}
	}
	return nil
}

func checkName(at, name string) error { return checkText(at, name, maxNameBytes) }

func checkText(at, text string, maxBytes int) error {
	if text == "" || len(text) > maxBytes || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return invalid(at, fmt.Sprintf("%.40q must be 1 to %d bytes of UTF-8 text", text, maxBytes))
	}
	return nil
}
