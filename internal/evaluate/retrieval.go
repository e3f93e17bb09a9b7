package evaluate

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/blobworld/blobworld/queryapi/query"
)

// Precision is the share of right results among the first 10, and among the
// first R, where R photos are right.
type Precision struct {
	At10 float64 `json:"p_at_10"`
	AtR  float64 `json:"r_precision"`
}

// Retrieval is the mean over groups of the mean over each group's queries.
type Retrieval struct {
	Precision
	Queries int                  `json:"queries"`
	Groups  map[string]Precision `json:"groups"`
	// Cutoffs are pooled over all queries.
	Cutoffs []Cutoff `json:"cutoffs"`
}

// Retrieve runs every question. If marks is above 0, that many of the first
// results are marked right or wrong, and the refined ranking is scored.
func (l *Library) Retrieve(ctx context.Context, questions *Questions, marks int) (*Retrieval, error) {
	for _, group := range slices.Sorted(maps.Keys(questions.Relevant)) {
		for _, name := range questions.Relevant[group] {
			if l.Documents[idOf(name)] == nil {
				return nil, fmt.Errorf("relevant.json, group %q: no photo %q was read from images/", group, name)
			}
		}
	}
	byGroup, returned := map[string][]Precision{}, new(tally)
	for _, question := range questions.All {
		// Misspelt, it would be counted as its own right result.
		if question.Source != "" && l.Documents[question.Source] == nil {
			return nil, question.blame(fmt.Errorf("source: no photo %q was read from images/", question.Source))
		}
		wanted := questions.wanted(&question)
		results, err := l.answer(ctx, &question, wanted, marks)
		if err != nil {
			return nil, question.blame(err)
		}
		candidates := len(l.Documents)
		if question.Source != "" {
			candidates--
		}
		returned.add(results, wanted, candidates)
		byGroup[question.Group] = append(byGroup[question.Group], Precision{share(results, wanted, 10), share(results, wanted, len(wanted))})
	}
	r := &Retrieval{Queries: len(questions.All), Groups: map[string]Precision{}, Cutoffs: returned.cutoffs()}
	var means []Precision
	for _, group := range slices.Sorted(maps.Keys(byGroup)) {
		r.Groups[group] = mean(byGroup[group])
		means = append(means, r.Groups[group])
	}
	r.Precision = mean(means)
	return r, nil
}

func (l *Library) answer(ctx context.Context, question *Question, wanted map[string]bool, marks int) ([]query.Result, error) {
	request := &query.Request{Query: question.Query}
	if marks > 0 {
		results, err := l.first(ctx, request, marks, math.Inf(1), question.Source)
		if err != nil {
			return nil, err
		}
		request.Feedback = new(query.Feedback)
		for _, result := range results[:min(marks, len(results))] {
			if wanted[result.Asset] {
				request.Feedback.Right = append(request.Feedback.Right, result.Asset)
			} else {
				request.Feedback.Wrong = append(request.Feedback.Wrong, result.Asset)
			}
		}
	}
	return l.first(ctx, request, max(len(wanted), 10), minScore(0), question.Source)
}

// first pages through a search until it has count results other than the source, and all that score at least floor.
func (l *Library) first(ctx context.Context, request *query.Request, count int, floor float64, source string) (results []query.Result, err error) {
	request.Limit, request.Cursor = min(count+1, query.MaxLimit), ""
	for {
		page, err := l.search(ctx, request)
		if err != nil {
			return nil, err
		}
		results = append(results, slices.DeleteFunc(page.Results, func(r query.Result) bool { return r.Asset == source })...)
		if request.Cursor = page.Next; page.Next == "" || len(results) >= count && results[len(results)-1].Score < floor {
			return results, nil
		}
		request.Limit = min(4*request.Limit, query.MaxLimit)
	}
}

func share(results []query.Result, wanted map[string]bool, first int) float64 {
	right := 0.0
	for _, result := range results[:min(first, len(results))] {
		if wanted[result.Asset] {
			right++
		}
	}
	return right / float64(first)
}

func mean(all []Precision) (m Precision) {
	for _, p := range all {
		m.At10, m.AtR = m.At10+p.At10, m.AtR+p.AtR
	}
	return Precision{m.At10 / float64(len(all)), m.AtR / float64(len(all))}
}
