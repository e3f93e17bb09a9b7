package resource

import "time"

// Access is what the caller's credential allows.
type Access struct {
	Access     string   `json:"access" enum:"read,write,admin"`
	Restricted bool     `json:"restricted" doc:"The caller sees only assets that are in one of the groups."`
	Groups     []string `json:"groups,omitempty"`
}

// TokenRequest asks for a token that reads. It needs Groups or Unrestricted.
type TokenRequest struct {
	Groups       []string `json:"groups,omitzero" required:"false" maxItems:"1000" doc:"The token sees only assets in one of these access groups."`
	Unrestricted bool     `json:"unrestricted,omitempty" doc:"In place of groups: it sees the whole library."`
	Subject      string   `json:"subject,omitempty" maxLength:"256" doc:"Whom it is for, to revoke it by."`
	Seconds      int      `json:"seconds,omitempty" minimum:"1" maximum:"3600" doc:"How long it lasts; 900 if left out."`
}

// Token is a short-lived credential for a browser.
type Token struct {
	Token   string    `json:"token"`
	Expires time.Time `json:"expires"`
}

// KeyRequest asks for an API key.
type KeyRequest struct {
	Name   string   `json:"name" pattern:"^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$" patternDescription:"up to 64 letters, digits, dots, dashes and underscores"`
	Access string   `json:"access" enum:"read,write,notify"`
	Groups []string `json:"groups,omitzero" required:"false" minItems:"1" maxItems:"1000" doc:"Limits a read key to these access groups."`
}

// Key is an API key.
type Key struct {
	KeyRequest
	Created time.Time `json:"created"`
	Key     string    `json:"key,omitempty" doc:"The secret, shown only when it is made."`
}

// Keys lists the API keys by name.
type Keys struct {
	Keys []Key `json:"keys"`
}
