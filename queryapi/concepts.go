package queryapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/blobworld/blobworld/queryapi/access"
	"github.com/blobworld/blobworld/queryapi/concept"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/resource"
	"github.com/blobworld/blobworld/queryapi/search"
)

const conceptPath = "/v1/concepts/{name}"

func (s *service) conceptRoutes(api huma.API) {
	route(s, api, access.Read, get("/v1/concepts", "listConcepts", "List the built-in and taught concepts"), s.listConcepts)
	route(s, api, access.Read, get(conceptPath, "getConcept", "Get a concept and its models"), s.getConcept)
	route(s, api, access.Read, get(conceptPath+"/examples", "listExamples", "List a taught concept's examples"), s.listExamples)
	route(s, api, access.Write, post(conceptPath+"/examples", "addExample", "Label a part of a photo, starting the concept if it is new", maxSmallBody), s.addExample)
	route(s, api, access.Write, del(conceptPath+"/examples/{example}", "deleteExample", "Remove an example"), s.deleteExample)
	route(s, api, access.Write, post(conceptPath+"/models", "trainConcept", "Train and cross-validate the next model", 0), s.trainConcept)
	route(s, api, access.Write, del(conceptPath, "deleteConcept", "Remove a taught concept with its examples and models"), s.deleteConcept)
}

// ConceptInput names a concept. It is exported so that huma fills it where it is embedded.
type ConceptInput struct {
	Name string `path:"name" doc:"Percent-encoded. Case does not matter."`
}

// teachable returns the name as it is kept, if it can be a taught concept's.
func (in *ConceptInput) teachable() (string, error) {
	name := query.ConceptName(in.Name)
	if err := concept.CheckName(name); err != nil {
		return "", invalid("path.name", err.Error())
	}
	return name, nil
}

func (in *ConceptInput) problem(err error) error {
	if conflict, ok := errors.AsType[concept.ConflictError](err); ok {
		return fault(http.StatusConflict, "path.name", conflict.Error())
	}
	switch {
	case errors.Is(err, concept.ErrUnknown):
		return fault(http.StatusNotFound, "path.name", fmt.Sprintf("no concept %.70q has been taught", in.Name))
	case errors.Is(err, concept.ErrNoExample):
		return fault(http.StatusNotFound, "path.example", "the concept has no such example")
	}
	return err
}

func (s *service) listConcepts(ctx context.Context, _ *struct{}) (*jsonBody[resource.Concepts], error) {
	all, err := s.concepts.List(ctx)
	if scope(ctx).Restricted { // the counts are of the whole library
		for i := range all {
			all[i].Examples = nil
		}
	}
	return &jsonBody[resource.Concepts]{resource.Concepts{Concepts: all}}, err
}

func (s *service) getConcept(ctx context.Context, in *ConceptInput) (*jsonBody[resource.Concept], error) {
	found, err := s.concepts.Get(ctx, query.ConceptName(in.Name))
	if scope(ctx).Restricted {
		found.Examples = nil
		for i := range found.Models {
			found.Models[i].Sample = nil
		}
	}
	return &jsonBody[resource.Concept]{found}, in.problem(err)
}

func (s *service) deleteConcept(ctx context.Context, in *ConceptInput) (*struct{}, error) {
	name, err := in.teachable()
	if err != nil {
		return nil, err
	}
	return nil, in.problem(s.concepts.Delete(ctx, name))
}

func (s *service) listExamples(ctx context.Context, in *ConceptInput) (*jsonBody[resource.Examples], error) {
	examples, err := s.concepts.Examples(ctx, query.ConceptName(in.Name))
	if err != nil {
		return nil, in.problem(err)
	}
	shown := []resource.Example{}
	for i := range examples {
		_, state, err := examples[i].Open(ctx, s.example)
		if err != nil {
			return nil, err
		}
		// An asset that the caller may not see is missing to them, and a changed one's mask is of another picture.
		if state != concept.Usable && scope(ctx).Restricted {
			continue
		}
		example, err := examples[i].Public(state)
		if err != nil {
			return nil, err
		}
		shown = append(shown, example)
	}
	return &jsonBody[resource.Examples]{resource.Examples{Examples: shown}}, nil
}

type exampleInput struct {
	ConceptInput
	Body resource.ExampleRequest
}

func (s *service) addExample(ctx context.Context, in *exampleInput) (*jsonBody[resource.Example], error) {
	name, err := in.teachable()
	if err != nil {
		return nil, err
	}
	document, err := s.example(ctx, in.Body.Asset)
	if errors.Is(err, search.ErrNoAsset) {
		return nil, invalid("body.asset", fmt.Sprintf("no indexed asset %q", in.Body.Asset))
	} else if err != nil {
		return nil, err
	}
	example, err := concept.NewExample(document, &in.Body)
	if bad, ok := errors.AsType[*query.Error](err); ok {
		return nil, invalid("body"+bad.Location, bad.Message)
	} else if err != nil {
		return nil, err
	}
	if err := s.concepts.AddExample(ctx, name, example); err != nil {
		return nil, in.problem(err)
	}
	shown, err := example.Public(concept.Usable)
	return &jsonBody[resource.Example]{shown}, err
}

type namedExampleInput struct {
	ConceptInput
	Example string `path:"example" doc:"The example's id."`
}

func (s *service) deleteExample(ctx context.Context, in *namedExampleInput) (*struct{}, error) {
	name, err := in.teachable()
	if err != nil {
		return nil, err
	}
	return nil, in.problem(s.concepts.DeleteExample(ctx, name, in.Example))
}

func (s *service) trainConcept(ctx context.Context, in *ConceptInput) (*jsonBody[resource.ConceptModel], error) {
	name, err := in.teachable()
	if err != nil {
		return nil, err
	}
	examples, err := s.concepts.Examples(ctx, name)
	if err != nil {
		return nil, in.problem(err)
	}
	_, index, err := s.current(ctx)
	if err != nil {
		return nil, err
	}
	model, err := concept.Train(ctx, examples, s.example, index)
	if err == nil {
		err = s.concepts.AddModel(ctx, name, model)
	}
	if err != nil {
		return nil, in.problem(err)
	}
	return &jsonBody[resource.ConceptModel]{model.Public()}, nil
}
