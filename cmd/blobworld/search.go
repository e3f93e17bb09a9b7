package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/blobworld/blobworld/queryapi/query"
)

// searchOptions describe a query of one example.
type searchOptions struct {
	image, request string
	blob, limit    int
	point, box     coordinates
	weights        map[string]string
}

// coordinates is a flag's list of numbers, as people type it or as JSON shows it.
type coordinates []float64

func (c *coordinates) Set(text string) error {
	if strings.HasSuffix(text, ",") {
		return errors.New("put numbers with spaces between them in quotes")
	}
	*c = coordinates{}
	for field := range strings.FieldsSeq(strings.ReplaceAll(strings.Trim(text, "[]() "), ",", " ")) {
		number, ok := finite(field)
		if !ok {
			return fmt.Errorf("%q is not a number", field)
		}
		*c = append(*c, number)
	}
	if len(*c) == 0 {
		return errors.New("it has no numbers")
	}
	return nil
}

func (c *coordinates) String() string { return strings.Trim(fmt.Sprint([]float64(*c)), "[]") }

func (*coordinates) Type() string { return "numbers" }

func searchCommand() *cobra.Command {
	var o searchOptions
	cmd := &cobra.Command{
		Use: "search [ASSET]", Short: "Find photos with a region like an example's", Args: cobra.MaximumNArgs(1),
		Example: `  blobworld search tiger.jpg --point 0.5,0.6
  blobworld search tiger.jpg --blob 2 --weights color=1,texture=1,position=0
  blobworld search --image ~/new.jpg --box 0.1,0.2,0.7,0.9
  blobworld search --request tiger-on-grass.json`,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&o.image, "image", "", "take the example from this `file`, in place of an indexed asset")
	flags.IntVar(&o.blob, "blob", 0, "`id` of the example's region (default: the whole photo)")
	flags.Var(&o.point, "point", "the blob at `x,y`, from 0 to 1")
	flags.Var(&o.box, "box", "the thing in `left,top,right,bottom`, from 0 to 1")
	flags.StringToStringVar(&o.weights, "weights", nil, "`feature=weight` for color, texture, position, shape and context")
	flags.IntVar(&o.limit, "limit", query.DefaultLimit, "`number` of results")
	flags.StringVar(&o.request, "request", "", "send the JSON request in this `file`, or - for standard input")
	asJSON := flags.Bool("json", false, "print the API's response")
	connect := clientFlags(flags)
	for _, other := range []string{"image", "blob", "point", "box", "weights", "limit"} {
		cmd.MarkFlagsMutuallyExclusive("request", other)
	}
	cmd.MarkFlagsMutuallyExclusive("blob", "point", "box")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		request, err := o.build(cmd, args)
		if err != nil {
			return err
		}
		response, err := connect().SearchJSON(cmd.Context(), request)
		if err != nil {
			return explain(err)
		}
		if *asJSON {
			return printJSON(cmd.OutOrStdout(), response)
		}
		return printResults(cmd.OutOrStdout(), response.Results)
	}
	return cmd
}

func (o searchOptions) build(cmd *cobra.Command, args []string) (request []byte, err error) {
	if given := len(args) + min(len(o.image), 1) + min(len(o.request), 1); given != 1 {
		return nil, errors.New("give one of an asset's id, --image and --request")
	}
	if o.request == "-" {
		return io.ReadAll(cmd.InOrStdin())
	} else if o.request != "" {
		return os.ReadFile(o.request)
	}
	like := &query.Like{Point: o.point, Box: o.box}
	if len(args) > 0 {
		like.Asset = args[0]
	} else if like.Image, err = os.ReadFile(o.image); err != nil {
		return nil, err
	}
	if cmd.Flags().Changed("blob") {
		like.Blob = &o.blob
	}
	if like.Weights, err = parseWeights(o.weights); err != nil {
		return nil, err
	}
	return json.Marshal(query.Request{Query: query.Term{Like: like}, Limit: o.limit})
}

func parseWeights(given map[string]string) (*query.Weights, error) {
	if len(given) == 0 {
		return nil, nil
	}
	var w query.Weights
	fields := map[string]**float64{
		"color": &w.Color, "colour": &w.Color, "texture": &w.Texture, "position": &w.Position, "shape": &w.Shape, "context": &w.Context,
	}
	for name, text := range given {
		field, known := fields[strings.TrimSpace(name)]
		if !known {
			return nil, fmt.Errorf("--weights: %q is not color, texture, position, shape or context", name)
		}
		weight, ok := finite(text)
		if !ok {
			return nil, fmt.Errorf("--weights: %s=%s is not a number", name, text)
		}
		*field = &weight
	}
	return &w, nil
}

// finite reads a number that JSON can carry.
func finite(text string) (number float64, ok bool) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}

func printResults(out io.Writer, results []query.Result) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SCORE\tASSET\tMATCHED")
	for _, result := range results {
		matches := make([]string, len(result.Matches))
		for i, match := range result.Matches {
			matches[i] = describeMatch(match)
		}
		fmt.Fprintf(table, "%.3f\t%s\t%s\n", result.Score, printable(result.Asset), strings.Join(matches, "; "))
	}
	return table.Flush()
}

func describeMatch(match query.Match) string {
	var ids []string
	for _, region := range match.Regions {
		if region.Blob != 0 {
			ids = append(ids, strconv.Itoa(region.Blob))
		}
	}
	text := fmt.Sprintf("%.2f", match.Score)
	if len(ids) > 0 {
		text = "blob " + strings.Join(ids, ",") + " " + text
	}
	if match.Negated {
		return "not " + text
	}
	return text
}
