package evaluate

import "github.com/blobworld/blobworld/queryapi/query"

// Cutoff is what searches return with one min_score.
type Cutoff struct {
	MinScore float64 `json:"min_score"`
	// Right and Wrong are the shares of all right and of all wrong photos that are returned.
	Right float64 `json:"right"`
	Wrong float64 `json:"wrong"`
	// Precision is the share of the results that are right, or 0 if there are none.
	Precision float64 `json:"precision"`
	// Misled is the share of queries with a wrong result.
	Misled float64 `json:"misled"`
}

// The levels of min_score that are tried run from 0.3 to 0.7. Below that, much of a library would come back for each query.
const levels = 5

func minScore(level int) float64 { return float64(level+3) / 10 }

type counts struct{ right, wrong, queries int }

// tally counts all photos and queries, then the photos returned and the queries misled at each level.
type tally struct {
	all counts
	at  [levels]counts
}

// add takes one query's results, among so many candidates.
func (t *tally) add(results []query.Result, wanted map[string]bool, candidates int) {
	t.all.right += len(wanted)
	t.all.wrong += candidates - len(wanted)
	t.all.queries++
	for level := range t.at {
		at, wrong := &t.at[level], 0
		for _, result := range results {
			switch {
			case result.Score < minScore(level):
			case wanted[result.Asset]:
				at.right++
			default:
				wrong++
			}
		}
		at.wrong, at.queries = at.wrong+wrong, at.queries+min(wrong, 1)
	}
}

func (t *tally) cutoffs() (all []Cutoff) {
	ratio := func(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
	for level, at := range t.at {
		all = append(all, Cutoff{
			MinScore: minScore(level), Right: ratio(at.right, t.all.right), Wrong: ratio(at.wrong, t.all.wrong),
			Precision: ratio(at.right, at.right+at.wrong), Misled: ratio(at.queries, t.all.queries),
		})
	}
	return all
}
