package query

import (
	"encoding/json"
	"iter"
	"reflect"
	"strings"
)

// fields yields each kind of term by its JSON name, so that Term alone lists them.
func (t *Term) fields() iter.Seq2[string, reflect.Value] {
	return func(yield func(string, reflect.Value) bool) {
		value := reflect.ValueOf(t).Elem()
		for _, field := range reflect.VisibleFields(value.Type()) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if !field.Anonymous && !yield(name, value.FieldByIndex(field.Index)) {
				return
			}
		}
	}
}

// Kinds lists the kinds of term.
func Kinds() (names []string) {
	for name := range new(Term).fields() {
		names = append(names, name)
	}
	return names
}

func (t *Term) kinds() (names []string) {
	for name, field := range t.fields() {
		if !field.IsNil() {
			names = append(names, name)
		}
	}
	return names
}

// Kind names the one field of a checked term, as in JSON.
func (t *Term) Kind() string { return t.kinds()[0] }

// Operands returns the terms of an and, an or or a relation, and nil for any other.
func (t *Term) Operands() []Term {
	for _, list := range [][]Term{t.And, t.Or, t.LeftOf, t.RightOf, t.Above, t.Below, t.Near} {
		if list != nil {
			return list
		}
	}
	return nil
}

func (t *Term) sendsImage() bool {
	return t.Like != nil && t.Like.Image != nil || t.Pattern != nil && t.Pattern.Image != nil
}

func (t *Term) examples() *Examples {
	switch {
	case t.Like != nil:
		return &t.Like.Examples
	case t.Paint != nil:
		return &t.Paint.Examples
	}
	return nil
}

// Clone returns a deep copy of a term that came from JSON.
func (t *Term) Clone() *Term {
	clone := new(Term)
	data, _ := json.Marshal(t)
	_ = json.Unmarshal(data, clone)
	return clone
}
