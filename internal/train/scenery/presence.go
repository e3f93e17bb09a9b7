package main

import (
	"math/rand/v2"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/network"
	"github.com/blobworld/blobworld/internal/train/learn"
	"github.com/blobworld/blobworld/segmenter/scenery"
)

// shares gives the part of the view that each concept is known to cover. One that is allowed counts as all of it.
func (v *seen) shares() (shares scenery.Chances) {
	if v.Allowed != nil {
		shares = *v.Allowed
		shares[blob.NoConcept] = 1 - min(total(shares)-shares[blob.NoConcept], 1)
		return shares
	}
	var whole float32
	for _, area := range v.Areas {
		whole += area
	}
	for _, truth := range v.Truth {
		for concept, pixels := range truth {
			shares[concept] += pixels / whole
		}
	}
	return shares
}

// presence says which concepts a view has, or at NoConcept that it has none, and which of these answers are known.
func (v *seen) presence() (has, known scenery.Chances) {
	const trace, some, mostlyLabelled = 0.005, 0.04, 0.8
	shares := v.shares()
	for c := blob.Sky; c < blob.Concepts; c++ {
		has[c] = float32(one(shares[c] > some))
		known[c] = float32(one(shares[c] > some || shares[c] < trace && total(shares) > mostlyLabelled))
	}
	bare := shares[blob.NoConcept] > bareShare
	has[blob.NoConcept], known[blob.NoConcept] = float32(one(bare)), float32(one(bare || total(has) > 0))
	return has, known
}

// fitPresence learns a logit for each of those answers from the overviews of the views outside one fold.
func fitPresence(random *rand.Rand, views []seen, heldOut int) network.Network {
	rows := learn.Matrix{Columns: scenery.OverviewSize}
	var has, known []scenery.Chances
	for i := range views {
		if v := &views[i]; v.Fold != heldOut {
			h, k := v.presence()
			rows.Values, has, known = append(rows.Values, scenery.Overview(v.Features, v.Areas)...), append(has, h), append(known, k)
		}
	}
	pick := func() int { return random.IntN(len(has)) }
	return schedule{steps: 8000, decay: 0.7, dropout: 0.2, hidden: []int{128}}.fit(random, rows, pick, func(example int, logits []float32) {
		for c, logit := range logits {
			logits[c] = known[example][c] * (network.Sigmoid(logit) - has[example][c])
		}
	})
}
