package rank

import "slices"

// Scope is what a caller may see. The zero value sees everything.
type Scope struct {
	Restricted bool
	// Groups are the caller's access groups; a restricted caller sees only assets in one of them.
	Groups []string
}

// Sees reports whether the caller may see an asset that is in groups.
func (s Scope) Sees(groups []string) bool {
	return !s.Restricted || slices.ContainsFunc(s.Groups, func(group string) bool { return slices.Contains(groups, group) })
}

// Among leaves out the groups that the caller is not in. It keeps nil apart from empty.
func (s Scope) Among(groups []string) []string {
	return slices.DeleteFunc(slices.Clone(groups), func(group string) bool { return !s.Sees([]string{group}) })
}

// tag is one value of a label, or an access group.
type tag struct {
	group       bool
	name, value string
}

func tagsOf(labels map[string][]string, groups []string) (tags []tag) {
	for name, values := range labels {
		for _, value := range values {
			tags = append(tags, tag{name: name, value: value})
		}
	}
	for _, group := range groups {
		tags = append(tags, tag{group: true, value: group})
	}
	return tags
}

// clauses are what the filter and the scope ask: a photo needs one tag of each.
func (s *Search) clauses() (clauses [][]tag) {
	anyOf := func(values []string, t tag) {
		var clause []tag
		// A repeat would cost another pass over its photos.
		for _, t.value = range slices.Compact(slices.Sorted(slices.Values(values))) {
			clause = append(clause, t)
		}
		clauses = append(clauses, clause)
	}
	for name, wanted := range s.Filter.Labels {
		anyOf(wanted, tag{name: name})
	}
	if s.Filter.Groups != nil {
		anyOf(s.Filter.Groups, tag{group: true})
	}
	if s.Scope.Restricted {
		anyOf(s.Scope.Groups, tag{group: true})
	}
	return clauses
}
