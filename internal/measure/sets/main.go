// Sets makes two labelled sets for blobworld evaluate, the same each time.
//
//	sets DATA OUT    writes OUT/cutouts and OUT/discs
//
// DATA holds segments (BSDS500), scenes and corel, laid out as for blobworld evaluate.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 2 {
		return errors.New("usage: sets DATA OUT")
	}
	return errors.Join(
		cutouts(rand.New(rand.NewPCG(1, 2)), args[0], filepath.Join(args[1], "cutouts")),
		discs(rand.New(rand.NewPCG(1, 2)), filepath.Join(args[0], "corel"), filepath.Join(args[1], "discs")),
	)
}

// set is what evaluate reads beside the photos.
type set struct {
	queries  bytes.Buffer
	relevant map[string][]string
}

func (s *set) ask(group, photo string, box [4]float64) error {
	like := map[string]any{"asset": photo, "box": box}
	return json.NewEncoder(&s.queries).Encode(map[string]any{"group": group, "source": photo, "query": map[string]any{"like": like}})
}

func (s *set) write(folder string) error {
	relevant, err := json.Marshal(s.relevant)
	return errors.Join(err,
		os.WriteFile(filepath.Join(folder, "relevant.json"), relevant, 0o600),
		os.WriteFile(filepath.Join(folder, "queries.jsonl"), s.queries.Bytes(), 0o600))
}
