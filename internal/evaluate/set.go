// Package evaluate scores search and segmentation on a folder of labelled photos.
package evaluate

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/blobworld/blobworld/queryapi/query"
)

// Question is one line of queries.jsonl.
type Question struct {
	Group string `json:"group"`
	// Source is the photo that the query was made from, which is left out of its results.
	Source string     `json:"source"`
	Query  query.Term `json:"query"`

	line int
}

// Questions are a set's queries and, by group, the photos that answer them.
type Questions struct {
	All      []Question
	Relevant map[string][]string
}

// ReadQuestions reads a set's queries.jsonl and relevant.json.
func ReadQuestions(dir string) (*Questions, error) {
	q := new(Questions)
	lines, err := readText(filepath.Join(dir, "queries.jsonl"))
	if err != nil {
		return nil, err
	}
	relevant, err := readText(filepath.Join(dir, "relevant.json"))
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(relevant, &q.Relevant); err != nil {
		if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("relevant.json, line %d: %w", 1+bytes.Count(relevant[:bad.Offset], []byte("\n")), err)
		}
		return nil, fmt.Errorf(`relevant.json must be like {"tiger": ["a.jpg", "b.jpg"]}: %w`, err)
	}
	for index, line := range strings.Split(string(lines), "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		question := Question{line: index + 1}
		if err := decodeStrictly(line, &question); err != nil {
			return nil, question.blame(err)
		}
		question.Source = idOf(question.Source)
		if len(q.wanted(&question)) == 0 {
			return nil, question.blame(fmt.Errorf("relevant.json lists no photo but the source for group %q", question.Group))
		}
		if err := (&query.Request{Query: question.Query}).Check(); err != nil {
			return nil, question.blame(err)
		}
		q.All = append(q.All, question)
	}
	if len(q.All) == 0 {
		return nil, fmt.Errorf("%s has no queries", filepath.Join(dir, "queries.jsonl"))
	}
	return q, nil
}

func (q *Question) blame(err error) error {
	return fmt.Errorf("queries.jsonl, line %d: %w", q.line, err)
}

func (q *Questions) wanted(question *Question) map[string]bool {
	wanted := map[string]bool{}
	for _, name := range q.Relevant[question.Group] {
		wanted[idOf(name)] = true
	}
	delete(wanted, question.Source)
	return wanted
}

func decodeStrictly(text string, into any) error {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if err == nil && decoder.More() {
		return errors.New("more follows the JSON object")
	}
	return err
}

func readText(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	return data, err
}

// SetLike sets some fields, given as JSON, in every like term.
func (q *Questions) SetLike(fields string) error {
	var set func(term *query.Term) error
	set = func(term *query.Term) (err error) {
		if term.Like != nil {
			return decodeStrictly(fields, term.Like)
		}
		if term.Not != nil {
			return set(term.Not)
		}
		for i := 0; i < len(term.Operands()) && err == nil; i++ {
			err = set(&term.Operands()[i])
		}
		return err
	}
	for i := range q.All {
		if err := set(&q.All[i].Query); err != nil {
			return err
		}
	}
	return nil
}
