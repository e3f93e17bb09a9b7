package rank

import "slices"

// Scope is what a caller may see. The zero value sees everything.
type Scope struct {
	Restricted bool
	// Groups are the caller's access groups; a restricted caller sees only assets in one of them.
	Groups []string
}

// Sees reports whether the caller may see an asset that is in groups.
func (s Scope) Sees(groups []string) bool { return !s.Restricted || intersects(s.Groups, groups) }

func (s *Search) admits(labels map[string][]string, groups []string) bool {
	for name, wanted := range s.Filter.Labels {
		if !intersects(wanted, labels[name]) {
			return false
		}
	}
	return s.Scope.Sees(groups) && (s.Filter.Groups == nil || intersects(s.Filter.Groups, groups))
}

func intersects(a, b []string) bool {
	return slices.ContainsFunc(a, func(value string) bool { return slices.Contains(b, value) })
}
