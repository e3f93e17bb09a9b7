package main

import (
	"flag"
	"fmt"
	"image"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/network"
	"github.com/blobworld/blobworld/internal/train/learn"
	"github.com/blobworld/blobworld/internal/train/sample"
	"github.com/blobworld/blobworld/segmenter/components"
	"github.com/blobworld/blobworld/segmenter/merge"
	"github.com/blobworld/blobworld/segmenter/regions"
)

func sqrt(x float32) float32 { return kernel.Sqrt(x) }

type labelled struct {
	img    *image.NRGBA
	truths []*image.Gray
}

func load(folder string) (all []labelled) {
	paths, _ := sample.Paths(folder + "/images")
	for _, path := range paths {
		img, err := sample.Load(path)
		if err != nil {
			log.Fatal(err)
		}
		l := labelled{img: img}
		stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		ts, _ := filepath.Glob(folder + "/truth/" + stem + "[_.]*")
		for _, t := range ts {
			g, err := sample.LoadLabels(t)
			if err != nil {
				log.Fatal(err)
			}
			if strings.HasSuffix(folder, "stuff") {
				cs, _ := components.Label(g.Pix, g.Stride, unknown)
				for i, c := range cs {
					g.Pix[i] = uint8(min(uint32(c), unknown))
				}
			}
			l.truths = append(l.truths, g)
		}
		all = append(all, l)
	}
	return all
}

func grow(l labelled, v sample.View, judge func([]*truth) merge.Judge) (*merge.Tree, []*truth) {
	px := regions.Measure(v.Render(l.img))
	var ts []*truth
	for _, g := range l.truths {
		ts = append(ts, newTruth(v.Labels(g, px.Photo.W, px.Photo.H), px.Cells))
	}
	return merge.Grow(&px.Pixels, px.Cells, judge(ts)), ts
}

func main() {
	stuffShare := flag.Float64("stuff", 0.3, "")
	views := flag.Int("views", 600, "")
	rounds := flag.Int("rounds", 3, "")
	steps := flag.Int("steps", 4000, "")
	decay := flag.Float64("decay", 0.1, "")
	out := flag.String("out", "/tmp/lab", "")
	flag.Parse()
	random := rand.New(rand.NewPCG(1, 2))
	var train, val, stuff []labelled
	for i, l := range load("/work/shared/data/segments") {
		if i%3 == 0 {
			val = append(val, l)
		} else {
			train = append(train, l)
		}
	}
	if *stuffShare > 0 {
		stuff = load("/work/shared/data/stuff")
	}
	pick := func() (labelled, sample.View) {
		v := sample.Random(random, 0.7, 1)
		if random.Float64() < *stuffShare {
			return stuff[random.IntN(len(stuff))], v
		}
		return train[random.IntN(len(train))], v
	}
	var model network.Network
	plain := func([]*truth) merge.Judge {
		if model == nil {
			return func(_ *merge.Tree, _, _ int32, f []float32) float32 { return merge.Guess(f) }
		}
		r := model.Runner()
		return func(_ *merge.Tree, _, _ int32, f []float32) float32 { return r.Run(f)[0] }
	}
	var pairs learn.Examples
	for round := range *rounds {
		t0 := time.Now()
		for range *views {
			l, v := pick()
			grow(l, v, func(ts []*truth) merge.Judge {
				inner := plain(nil)
				return func(tree *merge.Tree, a, b int32, f []float32) float32 {
					small := float32(min(tree.Nodes[a].Area, tree.Nodes[b].Area))
					if random.Float32() < sqrt(small/4000)*min(1, small/300+0.1) {
						var sum, n float32
						for _, t := range ts {
							if c, ok := t.together(tree, a, b); ok {
								sum, n = sum+c, n+1
							}
						}
						if n > 0 {
							pairs.Add(f, sum/n)
						}
					}
					return inner(tree, a, b, f)
				}
			})
		}
		t1 := time.Now()
		model = pairs.Logistic(random, *steps, float32(*decay), 64, 16)
		fmt.Println("round", round, len(pairs.Targets), t1.Sub(t0), time.Since(t1))
		var cov, ri, cnt [7]float32
		for _, l := range val {
			tree, ts := grow(l, sample.Plain(), plain)
			for k := range cov {
				stop := tree.Cells
				for stop < len(tree.Nodes) && (tree.Nodes[stop].Logit > float32(k-3)*0.3 || tree.Nodes[tree.Nodes[stop].Children[1]].Area < 100) {
					stop++
				}
				var nodes []int32
				for i, n := range tree.Nodes[:stop] {
					if n.Parent < 0 || int(n.Parent) >= stop {
						nodes = append(nodes, int32(i))
					}
				}
				cnt[k] += float32(len(nodes)) / float32(len(val))
				for _, t := range ts {
					c, r := t.agreement(tree, nodes)
					cov[k] += c / float32(len(ts)*len(val))
					ri[k] += r / float32(len(ts)*len(val))
				}
			}
		}
		fmt.Printf("%.3f\n%.3f\n%.1f\n", cov, ri, cnt)
	}
	var nodes learn.Examples
	for range *views * 2 {
		l, v := pick()
		tree, ts := grow(l, v, plain)
		for i, n := range tree.Nodes {
			if n.Area > 60 && random.Float32() < sqrt(float32(n.Area)/10000) {
				var sum float32
				for _, t := range ts {
					sum += t.wholeness(tree, int32(i))
				}
				nodes.Add(tree.WholenessFeatures(nil, int32(i)), sum/float32(len(ts)))
			}
		}
	}
	whole := nodes.Logistic(random, *steps/2, 1, 32, 16)
	r := whole.Runner()
	var cov, ri, cnt [8]float32
	var oracle float32
	for _, l := range val {
		tree, ts := grow(l, sample.Plain(), plain)
		ws := make([]float32, len(tree.Nodes))
		var all []int32
		for i, n := range tree.Nodes {
			all = append(all, int32(i))
			if n.Area > 60 {
				ws[i] = network.Sigmoid(r.Run(tree.WholenessFeatures(nil, int32(i)))[0])
			}
		}
		for _, t := range ts {
			c, _ := t.agreement(tree, all)
			oracle += c / float32(len(ts)*len(val))
		}
		for k := range cov {
			w2 := make([]float32, len(ws))
			for i, n := range tree.Nodes {
				w2[i] = ws[i] - float32(k%4)*0.1*sqrt(float32(n.Area)/24576)
			}
			nodes := tree.Cut(w2, float32(k/4)*0.001+0.0005)
			cnt[k] += float32(len(nodes)) / float32(len(val))
			for _, t := range ts {
				c, r := t.agreement(tree, nodes)
				cov[k] += c / float32(len(ts)*len(val))
				ri[k] += r / float32(len(ts)*len(val))
			}
		}
	}
	fmt.Printf("DP %d oracle %.3f\n%.3f\n%.3f\n%.1f\n", len(nodes.Targets), oracle, cov, ri, cnt)
	os.WriteFile(*out+"/pairs.model", model.Encode(), 0o644)
	os.WriteFile(*out+"/wholeness.model", whole.Encode(), 0o644)
}
