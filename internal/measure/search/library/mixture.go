package library

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/blobworld/blobworld/internal/kernel"
)

// gaussian has a full covariance.
type gaussian struct {
	// rows are those of the covariance's upper Cholesky factor, and then the mean.
	rows []float32
}

func fitGaussian(points [][]float64) *gaussian {
	size := len(points[0])
	data := mat.NewDense(len(points), size, nil)
	for i, point := range points {
		data.SetRow(i, point)
	}
	covariance := mat.NewSymDense(size, nil)
	if len(points) > 1 {
		stat.CovarianceMatrix(covariance, data, nil)
	}
	for k := range size {
		covariance.SetSym(k, k, covariance.At(k, k)+1) // one stored step, which keeps it definite
	}
	var cholesky mat.Cholesky
	cholesky.Factorize(covariance)
	g := &gaussian{rows: make([]float32, (size+1)*size)}
	for k := range size {
		for row := range k + 1 {
			g.rows[row*size+k] = float32(cholesky.RawU().At(row, k))
		}
		g.rows[size*size+k] = float32(stat.Mean(mat.Col(nil, k, data), nil))
	}
	return g
}

// draw needs room for one more number than the point has.
func (g *gaussian) draw(random *rand.Rand, point, room []float32) {
	for k := range point {
		room[k] = float32(random.NormFloat64())
	}
	room[len(point)] = 1
	kernel.Combine(point, g.rows, len(point), room[:len(point)+1])
}

// fitMixture clusters the points, and returns the Gaussian of each one's cluster.
func fitMixture(points [][]float64) []*gaussian {
	// Clusters have about a point a dimension or more, so that a draw is no near copy of any.
	const mostClusters = 512
	clusters := make([]*gaussian, min(max(len(points)/len(points[0]), 1), mostClusters))
	clusterOf, members := kMeans(points, len(clusters))
	all := make([]*gaussian, len(points))
	for i, c := range clusterOf {
		if clusters[c] == nil {
			clusters[c] = fitGaussian(members[c])
		}
		all[i] = clusters[c]
	}
	return all
}

// kMeans is Lloyd's algorithm. The nearest centre c to x has the least |c|² - 2 c·x.
func kMeans(points [][]float64, count int) (clusterOf []int, members [][][]float64) {
	const rounds = 6
	size := len(points[0])
	for c := range count {
		members = append(members, points[c*len(points)/count:][:1])
	}
	clusterOf = make([]int, len(points))
	input, scores := make([]float32, size+1), make([]float32, count)
	for range rounds {
		rows := make([]float32, (size+1)*count)
		for c, own := range members {
			centre := make([]float64, size)
			for _, point := range own {
				floats.AddScaled(centre, 1/float64(len(own)), point)
			}
			for k, value := range centre {
				rows[k*count+c] = float32(-2 * value)
			}
			rows[size*count+c] = float32(floats.Dot(centre, centre))
		}
		members, input[size] = make([][][]float64, count), 1
		for i, point := range points {
			for k, value := range point {
				input[k] = float32(value)
			}
			kernel.Combine(scores, rows, count, input)
			clusterOf[i] = slices.Index(scores, slices.Min(scores))
			members[clusterOf[i]] = append(members[clusterOf[i]], point)
		}
	}
	return clusterOf, members
}
