package announce

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// minSecretBytes is the least that Standard Webhooks allows.
const minSecretBytes = 24

// Webhook posts messages as Standard Webhooks describes (standardwebhooks.com).
type Webhook struct {
	url     string
	signers []*standardwebhooks.Webhook
	client  *http.Client
}

// NewWebhook signs with each secret, so that a receiver can change over to a new one.
func NewWebhook(address string, secrets []string) (*Webhook, error) {
	if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("--webhook-url should look like https://dam.example.com/hooks/blobworld")
	}
	const advice = "make one with: echo whsec_$(openssl rand -base64 32)"
	if len(secrets) == 0 {
		return nil, errors.New("--webhook-url needs --webhook-secret; " + advice)
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = sendsAtOnce
	w := &Webhook{url: address, client: &http.Client{
		Transport: transport, Timeout: sendTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	for _, secret := range secrets {
		key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(strings.TrimSpace(secret), "whsec_"))
		if err != nil || len(key) < minSecretBytes {
			return nil, fmt.Errorf("--webhook-secret must be whsec_ and at least %d bytes in base64; %s", minSecretBytes, advice)
		}
		signer, err := standardwebhooks.NewWebhookRaw(key)
		if err != nil {
			return nil, err
		}
		w.signers = append(w.signers, signer)
	}
	return w, nil
}

// Send suits Announcer. Its errors leave the URL out, which may hold a secret.
func (w *Webhook) Send(ctx context.Context, id, _ string, body []byte) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	now, signatures := time.Now(), make([]string, len(w.signers))
	for i, signer := range w.signers {
		if signatures[i], err = signer.Sign(id, now, body); err != nil {
			return err
		}
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Blobworld")
	request.Header.Set(standardwebhooks.HeaderWebhookID, id)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, strings.Join(signatures, " "))
	response, err := w.client.Do(request)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, 64<<10) // so that the connection is used again
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the receiver answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	return nil
}

// Test sends a message of the type "test", which is about no asset.
func (w *Webhook) Test(ctx context.Context) error {
	body := fmt.Appendf(nil, `{"type":"test","timestamp":%q,"data":{}}`, time.Now().UTC().Format(time.RFC3339))
	return w.Send(ctx, "msg_"+rand.Text(), "test", body)
}
