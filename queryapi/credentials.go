package queryapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi/access"
	"github.com/blobworld/blobworld/queryapi/rank"
	"github.com/blobworld/blobworld/queryapi/resource"
)

const defaultTokenLife = 15 * time.Minute

func (s *service) getAccess(ctx context.Context, _ *struct{}) (*jsonBody[resource.Access], error) {
	caller := access.From(ctx)
	return &jsonBody[resource.Access]{resource.Access{Access: string(caller.Level), Restricted: caller.Scope.Restricted, Groups: caller.Scope.Groups}}, nil
}

func (s *service) issueToken(ctx context.Context, in *jsonBody[resource.TokenRequest]) (*jsonBody[resource.Token], error) {
	caller, wanted := access.From(ctx), rank.Scope{Restricted: !in.Body.Unrestricted, Groups: in.Body.Groups}
	switch {
	case caller.Token:
		return nil, fault(http.StatusForbidden, "header.Authorization", "only a key can issue tokens")
	case in.Body.Unrestricted == (in.Body.Groups != nil):
		return nil, fault(http.StatusUnprocessableEntity, "body.groups", "give either groups or unrestricted")
	case !caller.Covers(wanted):
		return nil, fault(http.StatusForbidden, "body.groups", "a token cannot see more than the key that issues it")
	}
	if err := checkNames("body.groups", in.Body.Groups); err != nil {
		return nil, err
	}
	expires := time.Now().Add(cmp.Or(time.Duration(in.Body.Seconds)*time.Second, defaultTokenLife)).UTC().Truncate(time.Second)
	token, err := s.authority.Issue(ctx, caller, in.Body.Subject, wanted, expires)
	return &jsonBody[resource.Token]{resource.Token{Token: token, Expires: expires}}, err
}

type revokeInput struct {
	Subject string `query:"subject" required:"true" minLength:"1" maxLength:"256"`
}

func (s *service) revokeTokens(ctx context.Context, in *revokeInput) (*struct{}, error) {
	if err := checkName("query.subject", in.Subject); err != nil {
		return nil, err
	}
	return nil, s.authority.RevokeTokens(ctx, in.Subject)
}

func (s *service) addKey(ctx context.Context, in *jsonBody[resource.KeyRequest]) (*jsonBody[resource.Key], error) {
	key := access.Key{Name: in.Body.Name, Level: access.Level(in.Body.Access), Groups: in.Body.Groups, Created: time.Now().UTC().Truncate(time.Second)}
	if key.Groups != nil && key.Level != access.Read {
		return nil, fault(http.StatusUnprocessableEntity, "body.groups", "only a read key can be limited to groups")
	}
	if err := checkNames("body.groups", key.Groups); err != nil {
		return nil, err
	}
	secret, err := s.authority.AddKey(ctx, key)
	if errors.Is(err, store.ErrExists) {
		return nil, fault(http.StatusConflict, "body.name", fmt.Sprintf("there is a key named %q already", key.Name))
	}
	return &jsonBody[resource.Key]{resource.Key{KeyRequest: in.Body, Created: key.Created, Key: secret}}, err
}

func (s *service) listKeys(ctx context.Context, _ *struct{}) (*jsonBody[resource.Keys], error) {
	keys, err := s.authority.Keys(ctx)
	shown := make([]resource.Key, len(keys))
	for i, key := range keys {
		shown[i] = resource.Key{KeyRequest: resource.KeyRequest{Name: key.Name, Access: string(key.Level), Groups: key.Groups}, Created: key.Created}
	}
	return &jsonBody[resource.Keys]{resource.Keys{Keys: shown}}, err
}

type keyInput struct {
	Name string `path:"name"`
}

func (s *service) revokeKey(ctx context.Context, in *keyInput) (*struct{}, error) {
	err := s.authority.RevokeKey(ctx, in.Name)
	if errors.Is(err, store.ErrNotFound) {
		return nil, fault(http.StatusNotFound, "path.name", fmt.Sprintf("there is no key named %q", in.Name))
	}
	return nil, err
}
