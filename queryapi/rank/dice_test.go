package rank

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/blobworld/blobworld/blob"
)

// dice makes random photos and searches. It repeats itself often, so that there are ties and exact matches.
type dice struct {
	*rand.Rand
	photos []blob.Signature
}

func newDice(seed uint64) *dice { return &dice{Rand: rand.New(rand.NewPCG(seed, 0))} }

func pick[T any](d *dice, options ...T) T { return options[d.IntN(len(options))] }

func (d *dice) fill(data []byte) {
	spread := pick(d, 2, 40, 40, 256)
	for i := range data {
		data[i] = byte(d.IntN(spread) - spread/2)
	}
}

func (d *dice) signature() blob.Signature {
	if len(d.photos) > 0 && d.IntN(4) == 0 {
		return pick(d, d.photos...)
	}
	regions := d.IntN(1 + pick(d, 4, 4, 10, 20, blob.MaxRegions))
	photo := blob.NewSignature(d.IntN(regions+1), regions)
	d.fill(photo[blob.SceneAt:])
	d.photos = append(d.photos, photo)
	return photo
}

func (d *dice) id() string { return fmt.Sprint("photo ", d.IntN(400)) }

// words may be nil, empty or repeated.
func (d *dice) words() []string {
	words := pick(d, nil, []string{})
	for range pick(d, 0, 1, 2, 3, 3) {
		words = append(words, pick(d, "a", "b", "c", ""))
	}
	return words
}

func (d *dice) entry() Entry {
	return Entry{ID: d.id(), Signature: d.signature(), Groups: d.words(), Labels: map[string][]string{"": d.words(), "kind": d.words()}}
}

func (d *dice) weight() float64 {
	return pick(d, 0, 0, 0, 1, d.Float64(), 600*d.Float64(), math.Pow(10, -50*d.Float64()))
}

func (d *dice) likeness() *Likeness {
	example := d.signature()
	l := &Likeness{Scene: *example.Scene(), SceneWeight: d.weight(), Parts: make([]Part, pick(d, 1, 1, 2, 6))}
	for b := range l.Weights {
		l.Weights[b] = d.weight()
	}
	if d.IntN(10) == 0 {
		clear(l.Weights[:])
	}
	for p := range l.Parts {
		l.Parts[p].Share = (1 - d.Float64()/2) / float64(len(l.Parts))
		if d.fill(l.Parts[p].Target[:]); example.Regions() > 0 && d.IntN(2) == 0 {
			l.Parts[p].Target = *example.Region(d.IntN(example.Regions()))
		}
	}
	return l
}

func (d *dice) placed() Placed {
	switch d.IntN(6) {
	case 0, 1:
		return Either{d.likeness(), d.likeness()}
	case 2:
		return NewScenery("", pick(d, blob.Sky, blob.Mountain), 1-d.Float64())
	case 3:
		taught := &Taught{Share: pick(d, 0, 0, d.Float64())}
		for range 1 + d.IntN(3) {
			taught.Forms = append(taught.Forms, d.linear(pick(d, 0, 0.001, 0.01, 1)))
		}
		return taught
	default:
		return d.likeness()
	}
}

func (d *dice) linear(scale float64) (l blob.Linear) {
	for _, weights := range [][]float32{l.Region[:pick(d, 20, 59, blob.DescriptorSize)], l.Scene[:]} {
		for k := range weights {
			weights[k] = float32(scale * d.NormFloat64())
		}
	}
	l.Bias = float32(d.NormFloat64())
	return l
}

func (d *dice) expression(depth int) Expression {
	if depth == 0 && d.IntN(5) == 0 {
		return pick[Expression](d, Figure(""), Horizon("", new(d.Float64())), Dots("", Marks{}, 100))
	} else if depth == 0 {
		return d.placed()
	}
	terms := slices.Collect(func(yield func(Expression) bool) {
		for range 1 + d.IntN(3) {
			yield(d.expression(d.IntN(depth)))
		}
	})
	relation := &Relation{Arrangement: pick(d, LeftOf, RightOf, Above, Below, Near), First: d.placed(), Second: d.placed()}
	return pick[Expression](d, And(terms), Or(terms), Not{terms[0]}, relation, terms[0])
}

func (d *dice) search() *Search {
	s := &Search{Expression: d.expression(d.IntN(4)), Limit: pick(d, 1, 3, 21, 100), MaxDistance: math.Inf(1)}
	if d.IntN(4) == 0 {
		s.Scope = Scope{Restricted: true, Groups: d.words()}
	}
	if d.IntN(4) == 0 {
		s.Filter.Groups = d.words()
	}
	if d.IntN(4) == 0 {
		s.Filter.Labels = map[string][]string{pick(d, "", "kind", "kind", "unknown"): d.words()}
	}
	for range pick(d, 0, 0, 50) {
		s.Exclude = append(s.Exclude, d.id())
	}
	return s
}
