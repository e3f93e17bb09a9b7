package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/blobworld/blobworld/queryapi/client"
	"github.com/blobworld/blobworld/queryapi/resource"
)

const (
	pushLines = 2000
	pushBytes = 1 << 20
	// pushPatience is how long a server may stay busy before the push ends.
	pushPatience = 2 * time.Minute
)

func pushCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "push FILE", Short: "Send a server a DAM's assets, one line of JSON each", Args: cobra.ExactArgs(1),
		Long:    "Send a file of any length, or standard input for -, to POST /v1/batch. It is safe to send again.",
		Example: `  echo '{"id":"17","key":"originals/tiger.jpg","version":3,"groups":["staff"]}' | blobworld push -`,
	}
	connect := clientFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		input := cmd.InOrStdin()
		if args[0] != "-" {
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			input = file
		}
		p := pusher{api: connect(), display: newProgress(cmd.ErrOrStderr()), effects: map[string]int{}}
		err := p.sendAll(cmd.Context(), transform.NewReader(input, unicode.BOMOverride(transform.Nop)))
		p.display.say("")
		fmt.Fprintln(cmd.OutOrStdout(), p.summary())
		if err != nil {
			return fmt.Errorf("stopped after line %d: %w", p.sent, explain(err))
		} else if p.effects[refused] > 0 {
			return errors.New("some lines were refused; the others were written")
		}
		return nil
	}
	return cmd
}

const refused = "refused"

type pusher struct {
	api     client.Client
	display *progress
	sent    int // lines
	effects map[string]int
}

func (p *pusher) sendAll(ctx context.Context, input io.Reader) error {
	scanner := bufio.NewScanner(input)
	scanner.Buffer(nil, pushBytes)
	var batch []byte
	lines := 0
	for scanner.Scan() {
		batch = append(append(batch, scanner.Bytes()...), '\n')
		if lines++; lines == pushLines || len(batch) >= pushBytes {
			if err := p.send(ctx, batch); err != nil {
				return err
			}
			batch, lines = nil, 0
		}
	}
	if lines > 0 {
		if err := p.send(ctx, batch); err != nil {
			return err
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return errors.New("the next line is too long; write one JSON object on each line")
	}
	return scanner.Err()
}

func (p *pusher) send(ctx context.Context, batch []byte) error {
	answers, err := p.api.Batch(ctx, batch)
	for end := time.Now().Add(pushPatience); ctx.Err() == nil && time.Now().Before(end) && mayPass(answers, err); {
		time.Sleep(time.Second)
		answers, err = p.api.Batch(ctx, batch)
	}
	if err != nil {
		return err
	}
	for _, answer := range answers {
		if answer.Status == http.StatusServiceUnavailable {
			return errors.New(answer.Error)
		} else if answer.Error != "" {
			answer.Effect = refused
			p.display.say("")
			fmt.Fprintf(p.display, "line %d: %s\n", p.sent+answer.Line, printable(answer.Error))
		}
		p.effects[answer.Effect]++
	}
	p.sent += bytes.Count(batch, []byte("\n"))
	p.display.say(p.summary())
	return nil
}

func mayPass(answers []resource.BatchAnswer, err error) bool {
	return client.IsBusy(err) || slices.ContainsFunc(answers, func(a resource.BatchAnswer) bool { return a.Status == http.StatusServiceUnavailable })
}

func (p *pusher) summary() string {
	parts := []string{fmt.Sprintf("%d lines", p.sent)}
	for _, effect := range slices.Sorted(maps.Keys(p.effects)) {
		parts = append(parts, fmt.Sprint(p.effects[effect], " ", effect))
	}
	return strings.Join(parts, ", ")
}
