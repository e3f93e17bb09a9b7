package served

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/blobworld/blobworld/internal/measure/search/library"
	"github.com/blobworld/blobworld/queryapi/resource"
)

func (d *deployment) fetch(method, path, body string) ([]byte, error) {
	request, err := http.NewRequestWithContext(d.Context(), method, d.api.URL+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+d.api.APIKey)
	if strings.HasPrefix(body, "{") {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusMultipleChoices {
		err = fmt.Errorf("%s: %s", response.Status, data)
	}
	return data, err
}

// route times a request, in which {real} and {drawn} stand for another asset each time.
func (d *deployment) route(count int, method, path, body string) {
	middle := d.cursor()
	d.time(method+" "+path, min(count, *repeats), func(number int) error {
		example := library.ExampleID(number % len(d.photos.Examples))
		ids := strings.NewReplacer("{middle}", middle, "{real}", url.PathEscape(example), "{drawn}", url.PathEscape(library.ID(number)))
		_, err := d.fetch(method, ids.Replace(path), strings.NewReplacer("{real}", example, "{number}", fmt.Sprint(time.Now().UnixNano())).Replace(body))
		return err
	})
}

func (d *deployment) routes() {
	const many = 100
	few := min(10, len(d.photos.Examples)) // a repeat would come from a cache
	for _, path := range []string{
		"/", "/readyz", "/metrics", "/v1/status", "/v1/access", "/v1/keys", "/v1/concepts", "/v1/changes",
		"/v1/assets", "/v1/assets?cursor={middle}", "/v1/assets?prefix=library/shoot-1", "/v1/assets?state=failed", "/v1/assets?flagged=true",
		"/v1/assets/{real}", "/v1/assets/{real}/thumbnail", "/v1/assets/{real}/maps/blobs.png", "/v1/assets/{real}/maps/skin.png",
	} {
		d.route(many, "GET", path, "")
	}
	d.route(few, "GET", "/v1/assets/{real}/preview", "")
	d.route(few, "GET", "/v1/assets/{real}/stages/blobs.png", "")
	d.route(many, "PATCH", "/v1/assets/{drawn}", `{"labels":{"edit":["{number}"]}}`)
	d.route(many, "POST", "/v1/tokens", `{"groups":["team-1"]}`)
	d.route(few, "POST", "/v1/reindex", `{"state":"failed"}`)

	concept := "/v1/concepts/" + library.Taught
	_, _ = d.fetch("DELETE", concept, "") // if the library was kept
	d.route(few, "POST", concept+"/examples", `{"asset":"{real}","blob":1}`)
	d.route(3, "POST", concept+"/models", "")

	photo := func(number int) []byte {
		data, err := os.ReadFile(d.photos.Paths[number%len(d.photos.Paths)])
		require.NoError(d, err)
		return data
	}
	d.time("POST /v1/analyze", few, func(number int) error {
		_, err := d.api.Analyze(d.Context(), photo(number))
		return err
	})
	d.time("PUT /v1/assets/{new}/image", few, func(number int) error {
		_, err := d.api.Upload(d.Context(), fmt.Sprint("upload", number), photo(number), resource.Fields{})
		return err
	})
	d.time("DELETE /v1/assets/{new}", few, func(number int) error {
		_, err := d.api.Delete(d.Context(), fmt.Sprint("upload", number), 0)
		return err
	})

	token, err := d.api.IssueToken(d.Context(), resource.TokenRequest{Groups: []string{"team-1", "team-2"}})
	require.NoError(d, err)
	restricted := *d
	restricted.api.APIKey = token.Token
	restricted.route(many, "GET", "/v1/status?as=two-groups", "")
	restricted.route(many, "GET", "/v1/assets?as=two-groups", "")
}

// cursor leads to the middle of the listing.
func (d *deployment) cursor() string {
	data, err := d.fetch("GET", "/v1/assets?limit=1&prefix=library/shoot-1", "")
	require.NoError(d, err)
	var page resource.AssetPage
	require.NoError(d, json.Unmarshal(data, &page))
	return page.Next
}

func (d *deployment) commands() {
	for i, command := range []string{"status", "search " + library.ExampleID(0), "status --list indexed", "scan"} {
		count := [...]int{10, 10, 1, 1}[i]
		d.time("blobworld "+command, count, func(int) error {
			cmd := exec.CommandContext(d.Context(), d.binary, strings.Fields(command)...)
			cmd.Env = d.env
			return cmd.Run()
		})
	}
}

func (d *deployment) search(kind library.Kind) {
	d.time(kind.Name, *repeats, func(number int) error {
		request, err := d.photos.Request(kind.Body, number)
		if err == nil {
			_, err = d.api.Search(d.Context(), request)
		}
		return err
	})
}

func (d *deployment) searches() {
	for _, kind := range library.Kinds() {
		d.search(kind)
	}
	d.searchesWithOutlines()
}

// searchesWithOutlines read the documents of their results, so it makes those whole first.
func (d *deployment) searchesWithOutlines() {
	// A library that was kept from other models changes as it is drawn again, so this goes on until it is at rest.
	whole := map[int]bool{}
	for before := -1; before < len(whole); {
		before = len(whole)
		d.makeResultsWhole(whole)
	}
	d.search(library.Kind{Name: "one region, outlines", Body: `{"outlines":true,` + library.OneRegion[1:]})
}

func (d *deployment) makeResultsWhole(whole map[int]bool) {
	for number := range *repeats {
		request, err := d.photos.Request(library.OneRegion, number)
		require.NoError(d, err)
		response, err := d.api.Search(d.Context(), request)
		require.NoError(d, err)
		var numbers []int
		for _, result := range response.Results {
			if number, drawn := library.Number(result.Asset); drawn && !whole[number] {
				numbers, whole[number] = append(numbers, number), true
			}
		}
		if len(numbers) > 0 {
			require.NoError(d, d.again(numbers))
		}
	}
}

// searchesDuringBackfill has the store take 200 analysed photos a second, in place of ones that it holds.
func (d *deployment) searchesDuringBackfill() {
	const batch, pause = 20, 100 * time.Millisecond
	ctx, stop := context.WithCancel(d.Context())
	var writer errgroup.Group
	writer.Go(func() error {
		for number, tick := 0, time.Tick(pause); ctx.Err() == nil; <-tick {
			numbers := make([]int, batch)
			for i := range numbers {
				number = (number + 7919) % (d.size - len(d.photos.Examples))
				numbers[i] = number
			}
			if err := d.again(numbers); err != nil {
				return err
			}
		}
		return nil
	})
	d.search(library.Kind{Name: "one region, during a backfill", Body: library.OneRegion})
	stop()
	require.NoError(d, writer.Wait())
}
