package access

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi/rank"
)

// MaxTokenLife is the longest that a token lasts.
const MaxTokenLife = time.Hour

// revocation ends the tokens of a subject that do not carry its mark, which are
// those issued before it. So no two machines' clocks are compared.
type revocation struct {
	Mark string    `bson:"mark"`
	At   time.Time `bson:"at"`
}

type claims struct {
	jwt.RegisteredClaims
	Groups       []string `json:"groups,omitempty"`
	Unrestricted bool     `json:"unrestricted,omitempty"`
	Mark         string   `json:"mark,omitempty"`
}

// Issue returns a token that reads within a scope, which the issuer must cover.
func (a *Authority) Issue(ctx context.Context, issuer Caller, subject string, scope rank.Scope, expires time.Time) (string, error) {
	all, err := a.grants.Current(ctx)
	if err != nil {
		return "", err
	}
	if all.secret == nil {
		err := a.records.Add(ctx, secretName, grant{Secret: []byte(rand.Text() + rand.Text())})
		if err != nil && !errors.Is(err, store.ErrExists) {
			return "", err
		}
		if all, err = a.grants.Current(ctx); err != nil {
			return "", err
		}
	}
	c := claims{Groups: scope.Groups, Unrestricted: !scope.Restricted}
	c.Subject, c.ExpiresAt = subject, jwt.NewNumericDate(expires)
	if key, ok := all.keys[issuer.key]; ok {
		c.Issuer = key.Name
	}
	if r, ok := all.revocations[subject]; ok {
		c.Mark = r.Mark
	}
	return jwt.NewWithClaims(jwt.SigningMethodHS256, c).SignedString(all.signer(issuer.key))
}

// signer ties a token to the key that issued it, so that it ends with that key.
func (g *grants) signer(keyHash string) []byte {
	mac := hmac.New(sha256.New, g.secret)
	mac.Write([]byte(keyHash))
	return mac.Sum(nil)
}

func (a *Authority) verify(all *grants, token string) (Caller, error) {
	var c claims
	_, err := jwt.ParseWithClaims(token, &c, func(*jwt.Token) (any, error) {
		if all.secret != nil && c.Issuer == "" {
			return all.signer(a.adminKey), nil
		}
		for hash, key := range all.keys {
			if all.secret != nil && key.Name == c.Issuer {
				return all.signer(hash), nil
			}
		}
		return nil, ErrRefused
	}, jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Name}), jwt.WithExpirationRequired())
	if errors.Is(err, jwt.ErrTokenExpired) {
		return Caller{}, fmt.Errorf("%w: the token has expired", ErrRefused)
	} else if err != nil {
		return Caller{}, ErrRefused
	}
	if r, ok := all.revocations[c.Subject]; ok && r.Mark != c.Mark {
		return Caller{}, fmt.Errorf("%w: the token was revoked", ErrRefused)
	}
	return Caller{Level: Read, Scope: rank.Scope{Restricted: !c.Unrestricted, Groups: c.Groups}, Token: true}, nil
}

// RevokeTokens ends every token issued for a subject so far.
func (a *Authority) RevokeTokens(ctx context.Context, subject string) error {
	if err := a.records.Put(ctx, revocationPrefix+subject, grant{Revocation: &revocation{rand.Text(), time.Now()}}); err != nil {
		return err
	}
	return a.records.DeleteIf(ctx, revocationPrefix, func(g grant) bool {
		return time.Since(g.Revocation.At) > 2*MaxTokenLife
	})
}
