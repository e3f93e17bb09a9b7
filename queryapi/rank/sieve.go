package rank

import (
	"math"
	"slices"

	"github.com/blobworld/blobworld/internal/kernel/scan"
	"github.com/blobworld/blobworld/queryapi/rank/segment"
)

// sieve drops photos that an expression's Distance is sure to put on the wrong
// side of a limit. It may keep others that are. It takes ascending
// slots, which it overwrites, and keeps their order. It is not safe for concurrent use.
type sieve interface {
	// within keeps every photo whose distance is at most ceiling.
	within(s *segment.Segment, slots []uint16, ceiling float64) []uint16
	// beyond keeps every photo whose distance is at least floor.
	beyond(s *segment.Segment, slots []uint16, floor float64) []uint16
}

// workspace is the memory of one core's sweep. No sieve keeps anything in it between calls.
type workspace struct {
	layout segment.Layout
	totals []float32
	terms  [][]float32
	sifter *scan.Sifter
	buffer segment.Buffer
	// slots, left and later are the sweeper's own.
	slots, left, later []uint16
}

func newWorkspace(layout segment.Layout) *workspace {
	return &workspace{layout: layout, totals: make([]float32, layout.Photos), sifter: scan.NewSifter()}
}

// needTerms makes room for totals of that many terms.
func (w *workspace) needTerms(count int) {
	for len(w.terms) < count {
		w.terms = append(w.terms, make([]float32, len(w.totals)))
	}
}

// notBelow keeps the slots whose total is at least floor.
func (w *workspace) notBelow(slots []uint16, floor float32) []uint16 {
	return slices.DeleteFunc(slots, func(slot uint16) bool { return w.totals[slot] < floor })
}

// zero clears the values of some slots, and of those between them.
func zero(values []float32, slots []uint16) {
	if len(slots) > 0 {
		clear(values[slots[0] : int(slots[len(slots)-1])+1])
	}
}

func newSieve(e Expression, w *workspace) sieve {
	each := func(terms ...Expression) *sieves {
		all := &sieves{}
		for _, term := range terms {
			all.members = append(all.members, member{sieve: newSieve(term, w)})
		}
		return all
	}
	if readsSurveyOnly(e) {
		return &surveySieve{w, e}
	}
	switch e := e.(type) {
	case *Likeness:
		return newLikenessSieve(e, w)
	case *Taught:
		return newTaughtSieve(e, w)
	case And:
		return worstOf{each(e...)}
	case Or:
		return bestOf{each(e...)}
	case Either:
		return bestOf{each(e[0], e[1])}
	case Not:
		return &notSieve{term: newSieve(e.Term, w), asked: math.NaN()}
	case *Relation:
		return atLeast{capped{worstOf{each(e.First, e.Second)}}}
	default:
		return keepAll{}
	}
}

// keepAll knows no bound.
type keepAll struct{}

func (keepAll) within(_ *segment.Segment, slots []uint16, _ float64) []uint16 { return slots }
func (keepAll) beyond(_ *segment.Segment, slots []uint16, _ float64) []uint16 { return slots }

// capped is for the lesser of another distance and unreachable.
type capped struct{ sieve }

func (c capped) within(s *segment.Segment, slots []uint16, ceiling float64) []uint16 {
	if ceiling >= unreachable {
		return slots
	}
	return c.sieve.within(s, slots, ceiling)
}

// atLeast is for a distance that is no less than another.
type atLeast struct{ sieve }

func (atLeast) beyond(_ *segment.Segment, slots []uint16, _ float64) []uint16 { return slots }

// worstOf sifts by the greatest of some distances.
type worstOf struct{ *sieves }

func (w worstOf) within(s *segment.Segment, slots []uint16, ceiling float64) []uint16 {
	return w.all(sieve.within, s, slots, ceiling)
}

func (w worstOf) beyond(s *segment.Segment, slots []uint16, floor float64) []uint16 {
	return w.any(sieve.beyond, s, slots, floor)
}

// bestOf sifts by the least of some distances.
type bestOf struct{ *sieves }

func (b bestOf) within(s *segment.Segment, slots []uint16, ceiling float64) []uint16 {
	return b.any(sieve.within, s, slots, ceiling)
}

func (b bestOf) beyond(s *segment.Segment, slots []uint16, floor float64) []uint16 {
	return b.all(sieve.beyond, s, slots, floor)
}

// side is sieve.within or sieve.beyond.
type side func(sieve, *segment.Segment, []uint16, float64) []uint16

type sieves struct {
	members     []member
	left, trial []uint16
}

type member struct {
	sieve
	seen, kept float64
}

// all keeps what every member keeps. Those that keep least move to the front.
func (g *sieves) all(sift side, s *segment.Segment, slots []uint16, limit float64) []uint16 {
	for i := 0; i < len(g.members) && len(slots) > 0; i++ {
		m := &g.members[i]
		m.seen += float64(len(slots))
		slots = sift(m.sieve, s, slots, limit)
		m.kept += float64(len(slots))
		if before := &g.members[max(i-1, 0)]; m.kept*before.seen < before.kept*m.seen {
			*m, *before = *before, *m
		}
	}
	return slots
}

// any keeps what some member keeps.
func (g *sieves) any(sift side, s *segment.Segment, slots []uint16, limit float64) []uint16 {
	g.left = append(g.left[:0], slots...)
	for _, m := range g.members {
		g.trial = append(g.trial[:0], g.left...)
		g.left = without(g.left, sift(m.sieve, s, g.trial, limit))
	}
	if len(g.left) == len(slots) {
		return slots[:0]
	}
	return without(slots, g.left)
}

// without removes some of the slots, given in the same order.
func without(slots, some []uint16) []uint16 {
	kept := slots[:0]
	for i, slot := range slots {
		if len(some) == 0 {
			return append(kept, slots[i:]...)
		}
		if slot == some[0] {
			some = some[1:]
		} else {
			kept = append(kept, slot)
		}
	}
	return kept
}

// notSieve turns a limit on the complement into one on the term, from the other side.
type notSieve struct {
	term            sieve
	asked, inverted float64
}

// rounding is more than the complement's relative error, which could make it rise where it should fall.
const rounding = 1e-9

func (n *notSieve) within(s *segment.Segment, slots []uint16, ceiling float64) []uint16 {
	return n.term.beyond(s, slots, math.Nextafter(n.invert(ceiling*(1+rounding)), 0))
}

func (n *notSieve) beyond(s *segment.Segment, slots []uint16, floor float64) []uint16 {
	return n.term.within(s, slots, n.invert(floor*(1-rounding)))
}

// invert finds, by halving, the least distance whose complement is below a limit.
func (n *notSieve) invert(limit float64) float64 {
	if limit != n.asked {
		low, high := uint64(0), math.Float64bits(math.Inf(1))
		for low < high {
			if middle := low + (high-low)/2; complement(math.Float64frombits(middle)) < limit {
				high = middle
			} else {
				low = middle + 1
			}
		}
		n.asked, n.inverted = limit, math.Float64frombits(low)
	}
	return n.inverted
}

// readsSurveyOnly reports whether Distance reads nothing of a signature but its Survey.
func readsSurveyOnly(e Expression) bool {
	readsMore := func(term Expression) bool { return !readsSurveyOnly(term) }
	switch e := e.(type) {
	case *Surveyed, *Scenery:
		return true
	case Not:
		return readsSurveyOnly(e.Term)
	case And:
		return !slices.ContainsFunc(e, readsMore)
	case Or:
		return !slices.ContainsFunc(e, readsMore)
	default:
		return false
	}
}

// surveySieve is exact: it asks the term itself, without fetching any region.
type surveySieve struct {
	*workspace
	term Expression
}

func (v *surveySieve) within(s *segment.Segment, slots []uint16, ceiling float64) []uint16 {
	return v.between(s, slots, 0, ceiling)
}

func (v *surveySieve) beyond(s *segment.Segment, slots []uint16, floor float64) []uint16 {
	return v.between(s, slots, floor, math.Inf(1))
}

func (v *surveySieve) between(s *segment.Segment, slots []uint16, floor, ceiling float64) []uint16 {
	kept := slots[:0]
	for _, slot := range slots {
		if distance := v.term.Distance(s.Survey(slot, &v.buffer)); floor <= distance && distance <= ceiling {
			kept = append(kept, slot)
		}
	}
	return kept
}
