package components

// Sets is a union-find forest in which a set's root is its lowest member.
type Sets []int32

// NewSets returns n sets of one member each.
func NewSets(n int) Sets {
	sets := make(Sets, n)
	for i := range sets {
		sets[i] = int32(i)
	}
	return sets
}

// Add makes a new set and returns its member.
func (s *Sets) Add() int32 {
	member := int32(len(*s))
	*s = append(*s, member)
	return member
}

// Find returns the root of a member's set.
func (s Sets) Find(member int32) int32 {
	for s[member] != member {
		s[member] = s[s[member]]
		member = s[member]
	}
	return member
}

// Union joins the sets of a and b and returns the root.
func (s Sets) Union(a, b int32) int32 {
	a, b = s.Find(a), s.Find(b)
	s[max(a, b)] = min(a, b)
	return min(a, b)
}

// Number gives each member the number of its set, counted from 0 in order of their roots.
func (s Sets) Number() (numbers []int32, count int) {
	numbers = make([]int32, len(s))
	for member, parent := range s {
		if int(parent) == member {
			numbers[member] = int32(count)
			count++
		} else {
			numbers[member] = numbers[parent] // parents come first
		}
	}
	return numbers, count
}
