package ingest

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Rules say which objects of the source are assets, and under which ids. The
// zero value takes every object under its key.
type Rules struct {
	push             bool
	include, exclude []string
	id               *regexp.Regexp
}

// RulesConfig is Rules as a user writes them.
type RulesConfig struct {
	// Push takes no object by itself: assets come through the API.
	Push bool
	// Include and Exclude are globs, any number to an item, with commas between.
	Include, Exclude []string
	// IDPattern is a regular expression whose one group finds the id in a key.
	IDPattern string
}

// Compile checks the rules.
func (c RulesConfig) Compile() (rules Rules, err error) {
	if rules.push = c.Push; c.Push && (len(c.Include)+len(c.Exclude) > 0 || c.IDPattern != "") {
		return rules, errors.New("--include, --exclude and --id-pattern are for a source that is watched, and --push watches none")
	}
	if rules.include, err = globs(c.Include); err != nil {
		return rules, fmt.Errorf("--include: %w", err)
	}
	if rules.exclude, err = globs(c.Exclude); err != nil {
		return rules, fmt.Errorf("--exclude: %w", err)
	}
	if c.IDPattern == "" {
		return rules, nil
	}
	if rules.id, err = regexp.Compile(c.IDPattern); err != nil {
		return rules, fmt.Errorf("--id-pattern: %w", err)
	}
	if rules.id.NumSubexp() != 1 {
		return rules, errors.New("--id-pattern needs exactly one group, around the id, as in ^assets/([^/]+)/original; write others as (?:...)")
	}
	return rules, nil
}

// globs reads patterns as .gitignore does: one without an inner slash matches
// at any depth, and one that matches a folder matches all that is in it.
func globs(lists []string) (patterns []string, err error) {
	for _, given := range splitOutsideBraces(strings.Join(lists, ",")) {
		pattern, isFolder := strings.CutSuffix(strings.ToLower(strings.TrimSpace(given)), "/")
		if pattern == "" {
			continue
		}
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
		if !doublestar.ValidatePattern(pattern) {
			return nil, fmt.Errorf("%q is not a valid glob", given)
		}
		if patterns = append(patterns, pattern+"/**/*"); !isFolder {
			patterns = append(patterns, pattern)
		}
	}
	return patterns, nil
}

func splitOutsideBraces(list string) []string {
	depth := 0
	var items []string
	start := 0
	for i, r := range list {
		switch {
		case r == '{':
			depth++
		case r == '}':
			depth--
		case r == ',' && depth == 0:
			items, start = append(items, list[start:i]), i+1
		}
	}
	return append(items, list[start:])
}

// ID returns the id of the asset that a key stands for, or "" if it stands for none.
func (r Rules) ID(key string) string {
	if r.push || len(r.include) > 0 && !matches(r.include, key) || matches(r.exclude, key) {
		return ""
	}
	if r.id == nil {
		return key
	}
	if match := r.id.FindStringSubmatch(key); match != nil {
		return match[1]
	}
	return ""
}

func matches(patterns []string, key string) bool {
	if len(patterns) == 0 {
		return false
	}
	key = strings.ToLower(key)
	return slices.ContainsFunc(patterns, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, key) })
}
