// Scenery trains the built-in concept model.
//
//	scenery train DATA MODELS    writes the model into the folder MODELS
//	scenery validate DATA        cross-validates the method by photo, in ten folds
//	scenery score SET LABELS     holds the built-in model's tags on SET against a file like labels/corel.txt
//
// DATA holds five folders, each with its photos in images: stuff (Stanford
// Background) and segments (BSDS500), with their labels in truth; corel; athletes; and fabrics.
package main

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/blobworld/blobworld/internal/network"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	random := rand.New(rand.NewPCG(1, 2))
	if len(args) == 3 && args[0] == "score" {
		return score(random, args[1], args[2])
	}
	training := len(args) == 3 && args[0] == "train"
	if !training && (len(args) != 2 || args[0] != "validate") {
		return errors.New("usage: scenery train DATA MODELS | validate DATA | score SET LABELS")
	}
	basis, views, err := seeAll(random, args[1])
	if err != nil {
		return err
	}
	if !training {
		validate(random, views)
		return nil
	}
	model := fit(random, basis, views, -1)
	write := func(name string, data []byte) error { return os.WriteFile(filepath.Join(args[2], name), data, 0o600) }
	return errors.Join(write("basis.bin", network.Network{*basis}.Encode()), write("forest.bin", model.Forest.Encode()),
		write("network.bin", model.Network.Encode()), write("presence.bin", model.Presence.Encode()))
}

func seeAll(random *rand.Rand, data string) (basis *network.Layer, views []seen, err error) {
	stanford, stanfordErr := loadStanford(random, filepath.Join(data, "stuff"))
	berkeley, berkeleyErr := loadBerkeley(random, filepath.Join(data, "segments"))
	// Corel brings sunsets, peaks, ruins, sand and flowers, and the athletes bring people indoors.
	corel, corelErr := loadWholes(random, &collection{Name: "Corel", Weight: 0.36, Views: 3}, filepath.Join(data, "corel"), corelLabels)
	athletes, athletesErr := loadWholes(random, &collection{Name: "Athletes", Weight: 0.04, Views: 4}, filepath.Join(data, "athletes"), athleteLabels)
	fabrics, fabricsErr := loadFabrics(filepath.Join(data, "fabrics"))
	if err := errors.Join(stanfordErr, berkeleyErr, corelErr, athletesErr, fabricsErr); err != nil {
		return nil, nil, err
	}
	photos := slices.Concat(stanford, berkeley, corel, athletes, fabrics, studio{random}.shots(slices.Concat(stanford, berkeley)))
	basis = learnBasis(random, photos)
	for i := range photos {
		views = append(views, photos[i].views(random, basis)...)
	}
	return basis, views, nil
}

func validate(random *rand.Rand, views []seen) {
	type scores struct {
		pixels confusion
		tags   tagging
	}
	byCollection := map[string]*scores{}
	for fold := range folds {
		model := fit(random, nil, views, fold)
		for i := range views {
			v := &views[i]
			if v.Fold != fold || !v.Plain {
				continue
			}
			if byCollection[v.Collection.Name] == nil {
				byCollection[v.Collection.Name] = new(scores)
			}
			s, votes := byCollection[v.Collection.Name], model.Vote(v.Features, v.Areas)
			if s.tags.add(v, votes); v.Allowed == nil {
				s.pixels.add(v, votes)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byCollection)) {
		fmt.Printf("%s: %s\n%s\n", name, byCollection[name].tags.summary(), byCollection[name].pixels.report())
	}
}
