package main

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/blobworld/blobworld/internal/evaluate"
)

// discs asks, from the middle of a photo, for others of its Corel disc, which the thousands
// of its number name. Discs that answer the Corel set's own queries are not asked for.
func discs(random *rand.Rand, corel, out string) error {
	const leastPhotos, mostAnswers, queriesEach = 51, 9, 8
	tuned, err := evaluate.ReadQuestions(corel)
	if err != nil {
		return err
	}
	if err := os.CopyFS(filepath.Join(out, "images"), os.DirFS(filepath.Join(corel, "images"))); err != nil {
		return err
	}
	photos, err := os.ReadDir(filepath.Join(out, "images"))
	if err != nil {
		return err
	}
	s, answers := set{relevant: map[string][]string{}}, map[string]int{}
	discOf := func(name string) string { return name[:max(strings.Index(name, ".")-3, 0)] }
	for _, photo := range photos {
		disc := discOf(photo.Name())
		s.relevant[disc] = append(s.relevant[disc], photo.Name())
	}
	for _, names := range tuned.Relevant {
		for _, name := range names {
			answers[discOf(name)]++
		}
	}
	maps.DeleteFunc(s.relevant, func(disc string, names []string) bool { return len(names) < leastPhotos || answers[disc] > mostAnswers })
	for _, disc := range slices.Sorted(maps.Keys(s.relevant)) {
		names := s.relevant[disc]
		for _, i := range random.Perm(len(names))[:queriesEach] {
			if err := s.ask(disc, names[i], [4]float64{0.25, 0.25, 0.75, 0.75}); err != nil {
				return err
			}
		}
	}
	return s.write(out)
}
