package concept

import (
	"math"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel"
)

// A region's features are the compared bytes of its descriptor, its photo's scene, and a 1 for the bias.
const (
	sceneAt  = blob.DescriptorSize
	biasAt   = sceneAt + blob.SceneSize
	features = biasAt + 1
)

type vector [features]float32

const (
	steps, rate, momentum = 120, 1.0, 0.9
	// settling is how many steps pass before a positive bag's best region alone is learned from.
	settling = 20
	// priorVariance of each weight holds back a model with few examples.
	priorVariance = 30.0
)

// scales turn bytes into features. A smaller scale is a stronger prior that the
// byte does not matter: a thing is mostly its colours and textures, not its place.
func scales() (s vector) {
	for block, importance := range [blob.Blocks]float64{
		blob.MeanColor: 0.5, blob.MeanTexture: 1, blob.Position: 0.3, blob.Size: 1.5, blob.Elongation: 0.15, blob.ColorMix: 1, blob.TextureMix: 1,
	} {
		for from, to := blob.Block(block).Span(); from < to; from++ {
			s[from] = float32(importance / blob.Block(block).Steps())
		}
	}
	for i := sceneAt; i < biasAt; i++ {
		s[i] = 0.7 / blob.MixSteps
	}
	return s
}

// lesson is a bag as the fit reads it: rows first to first+count-1.
type lesson struct {
	*bag
	first, count int
	weight       float32
}

// course holds the centred features of all regions, both a row and a column for each.
type course struct {
	lessons []lesson
	rows    []vector
	columns []float32
	mean    vector
	// total is the weight of all lessons, in examples.
	total float32
}

func newCourse(bags []bag) *course {
	c, scale := &course{lessons: make([]lesson, len(bags))}, scales()
	var counts [kinds]float32
	for i := range bags {
		b := &bags[i]
		c.lessons[i] = lesson{bag: b, first: len(c.rows), count: len(b.regions)}
		counts[b.kind]++
		for _, r := range b.regions {
			var row vector
			for j, value := range slices.Concat(b.photo.Region(r)[:], b.photo.Scene()[:]) {
				row[j] = scale[j] * float32(int8(value))
			}
			kernel.Add(c.mean[:], row[:])
			c.rows = append(c.rows, row)
		}
	}
	// The library weighs as much as the positives, however many of its photos were drawn.
	weights := [kinds]float32{positive: 1, negative: 1, surrounding: 0.3, unlabelled: min(counts[positive]/counts[unlabelled], 1)}
	for i := range c.lessons {
		c.lessons[i].weight = weights[c.lessons[i].kind]
		c.total += c.lessons[i].weight
	}
	c.columns = make([]float32, features*len(c.rows))
	for j := range features {
		if c.mean[j] /= float32(len(c.rows)); j == biasAt {
			c.mean[j] = -1
		}
		for i := range c.rows {
			c.rows[i][j] -= c.mean[j]
			c.columns[j*len(c.rows)+i] = c.rows[i][j]
		}
	}
	return c
}

// fit is logistic regression on each bag's best region and form, by gradient ascent with momentum.
func fit(bags []bag, count int) []blob.Linear {
	c := newCourse(bags)
	forms, velocities, logits := c.seeds(count), make([]vector, count), make([]float32, count*len(c.rows))
	for step := range steps {
		for f := range forms {
			kernel.Combine(logits[f*len(c.rows):][:len(c.rows)], c.columns, len(c.rows), forms[f][:])
		}
		gradients := c.gradients(logits, step < settling)
		for f := range forms {
			for j, gradient := range &gradients[f] {
				if j != biasAt {
					gradient -= forms[f][j] / priorVariance
				}
				velocities[f][j] = momentum*velocities[f][j] + gradient/c.total
				forms[f][j] += rate * velocities[f][j] * min(4*float32(steps-step)/steps, 1)
			}
		}
	}
	linears := make([]blob.Linear, count)
	for f := range forms {
		linears[f] = c.linear(&forms[f])
	}
	return linears
}

// gradients of the log likelihood by each form. While spread, all regions of a
// positive bag learn alike, since an untrained model would pick one at random and stay with it.
func (c *course) gradients(logits []float32, spread bool) []vector {
	gradients := make([]vector, len(logits)/len(c.rows))
	for _, l := range c.lessons {
		form, region, best := 0, 0, float32(math.Inf(-1))
		for f := range gradients {
			for r, logit := range logits[f*len(c.rows)+l.first:][:l.count] {
				if logit > best {
					form, region, best = f, r, logit
				}
			}
		}
		rows := c.rows[l.first+region:][:1]
		if spread && l.kind == positive {
			rows = c.rows[l.first:][:l.count]
		}
		slope := l.weight * float32(l.slope(float64(best))) / float32(len(rows))
		for i := range rows {
			for j, value := range &rows[i] {
				gradients[form][j] += slope * value
			}
		}
	}
	return gradients
}

// seeds starts each form at a positive example, each as unlike the earlier ones as can be.
func (c *course) seeds(count int) (forms []vector) {
	var means []vector
	for _, l := range c.lessons {
		if l.kind == positive {
			var mean vector
			for _, row := range c.rows[l.first:][:l.count] {
				for j, value := range row[:biasAt] {
					mean[j] += value / float32(l.count)
				}
			}
			means = append(means, mean)
		}
	}
	likeness := make([]float32, len(means))
	for range count {
		seed := means[slices.Index(likeness, slices.Min(likeness))]
		forms = append(forms, seed)
		for i := range means {
			likeness[i] += kernel.Dot(means[i][:], seed[:])
		}
	}
	return forms
}

// linear rewrites a form to read the stored bytes.
func (c *course) linear(form *vector) (l blob.Linear) {
	weights := scales()
	for j := range weights {
		weights[j] *= form[j]
	}
	copy(l.Region[:], weights[:sceneAt])
	copy(l.Scene[:], weights[sceneAt:])
	l.Bias = -kernel.Dot(form[:], c.mean[:])
	return l
}
