package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/blobworld/blobworld/queryapi/client"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/resource"
)

// teach sets a taught concept against an or of the same examples, on the photos that were not examples.
func teach(ctx context.Context, url, folder, examples string) error {
	most, err := strconv.Atoi(examples)
	if err != nil {
		return err
	}
	likes, relevant, err := readGroups(folder)
	if err != nil {
		return err
	}
	server := client.Client{URL: url}
	var taughtMean, orMean float64
	for _, group := range slices.Sorted(maps.Keys(likes)) {
		given, name, started := likes[group][:min(len(likes[group]), most)], "trial "+rand.Text(), time.Now()
		for _, term := range given {
			if _, err := server.AddExample(ctx, name, &resource.ExampleRequest{Asset: term.Like.Asset, Box: term.Like.Box}); err != nil {
				return err
			}
		}
		model, trainErr := server.Train(ctx, name)
		took := time.Since(started)
		taught, taughtErr := rPrecision(ctx, server, query.Term{Grouping: query.Grouping{Concept: &query.ConceptTerm{Name: name}}}, given, relevant[group])
		or, orErr := rPrecision(ctx, server, query.Term{Or: given}, given, relevant[group])
		if err := errors.Join(trainErr, taughtErr, orErr, server.DeleteConcept(ctx, name)); err != nil {
			return err
		}
		fmt.Printf("%s: %d examples in %.2f s; taught %.2f, or %.2f; validation %+v\n", group, len(given), took.Seconds(), taught, or, model.Validation)
		taughtMean, orMean = taughtMean+taught/float64(len(likes)), orMean+or/float64(len(likes))
	}
	fmt.Printf("mean R-precision: taught %.3f, or %.3f\n", taughtMean, orMean)
	return nil
}

func readGroups(folder string) (likes map[string][]query.Term, relevant map[string][]string, err error) {
	lines, linesErr := os.ReadFile(filepath.Join(folder, "queries.jsonl"))
	answers, answersErr := os.ReadFile(filepath.Join(folder, "relevant.json"))
	if err := errors.Join(linesErr, answersErr); err != nil {
		return nil, nil, err
	}
	likes = map[string][]query.Term{}
	for text := range bytes.Lines(lines) {
		var line struct {
			Group string     `json:"group"`
			Query query.Term `json:"query"`
		}
		if err := json.Unmarshal(text, &line); err != nil {
			return nil, nil, err
		}
		if line.Query.And != nil { // the thing, and then its surroundings
			line.Query = line.Query.And[0]
		}
		if line.Query.Like == nil {
			return nil, nil, fmt.Errorf("a query of %s has no like term", line.Group)
		}
		likes[line.Group] = append(likes[line.Group], line.Query)
	}
	err = json.Unmarshal(answers, &relevant)
	return likes, relevant, err
}

func rPrecision(ctx context.Context, server client.Client, term query.Term, given []query.Term, relevant []string) (precision float64, _ error) {
	isExample := func(id string) bool {
		return slices.ContainsFunc(given, func(t query.Term) bool { return t.Like.Asset == id })
	}
	relevant = slices.DeleteFunc(slices.Clone(relevant), isExample)
	response, err := server.Search(ctx, &query.Request{Query: term, Limit: len(relevant) + len(given)})
	if err != nil {
		return 0, err
	}
	results := slices.DeleteFunc(response.Results, func(r query.Result) bool { return isExample(r.Asset) })
	for _, result := range results[:min(len(results), len(relevant))] {
		if slices.Contains(relevant, result.Asset) {
			precision += 1 / float64(len(relevant))
		}
	}
	return precision, nil
}
