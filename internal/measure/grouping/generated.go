package main

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/planted"
	"github.com/blobworld/blobworld/segmenter/marks"
	"github.com/blobworld/blobworld/segmenter/tiles"
)

// scenes is how many of each kind are generated.
const scenes = 300

func generated(firstSeed, folder string) error {
	first, err := strconv.ParseUint(firstSeed, 10, 32)
	if err != nil {
		return err
	}
	var dots, lines planted.Tally
	var lattices, invented int
	var views [2][]blob.Traits
	for seed := first; seed < first+scenes; seed++ {
		img, want := planted.Dots(seed)
		in := prepare(img)
		foundDots, _ := marks.Find(in.photo, in.colors)
		dots.Add(want, slices.Collect(foundDots.All()))

		img, want = planted.Lines(seed)
		in = prepare(img)
		_, foundLines := marks.Find(in.photo, in.colors)
		lines.Add(want, slices.Collect(foundLines.All()))

		if _, ok := pattern(prepare(planted.Unpatterned(seed))); ok {
			invented++
		}
		img, _ = planted.Lattice(seed, seed)
		if one, ok := pattern(prepare(img)); ok {
			lattices++
			img, _ = planted.Lattice(seed, seed+scenes)
			if other, ok := pattern(prepare(img)); ok {
				views[0], views[1] = append(views[0], one), append(views[1], other)
			}
		}
	}
	for i, t := range []planted.Tally{dots, lines} {
		fmt.Printf("%s: counts off by %.1f%% of %d; %d of %d counts within 15%%\n",
			[]string{"dots", "lines"}[i], 100*float64(t.Wrong)/float64(t.Planted), t.Planted, t.Close, t.Kinds)
	}
	var photos, flagged int
	err = eachPhoto(folder, func(_ string, in input) {
		photos++
		if _, ok := pattern(in); ok {
			flagged++
		}
	})
	fmt.Printf("patterns: in %d of %d lattices, %d of %d scenes without one, %d of %d photos\n", lattices, scenes, invented, scenes, flagged, photos)
	fmt.Printf("  recall %.3f, precision against the photos %.3f\n", float64(lattices)/scenes, float64(lattices)/float64(lattices+flagged))
	reportLikeness(views[0], views[1])
	return err
}

func pattern(in input) (blob.Traits, bool) {
	found := tiles.Find(in.photo, in.luma, in.colors)
	if len(found.Patterns) == 0 || found.Patterns[0].Confidence < 0.5 {
		return blob.Traits{}, false
	}
	return found.Traits[0], true
}

// reportLikeness seeks each motif among the second views of all.
func reportLikeness(queries, others []blob.Traits) {
	var first int
	var same, different []float64
	for i, query := range queries {
		distances := make([]float64, len(others))
		for j, other := range others {
			distances[j] = float64(query.Distance(&other))
		}
		if slices.Min(distances) == distances[i] {
			first++
		}
		same, different = append(same, distances[i]), append(different, slices.Delete(distances, i, i+1)...)
	}
	fmt.Printf("  another view of the same motif ranks first for %d of %d\n", first, len(queries))
	fmt.Printf("  squared distance to it: %s; to other motifs: %s\n", summary(same), summary(different))
}
