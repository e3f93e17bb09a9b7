package mannequin

import (
	"math"

	"github.com/blobworld/blobworld/internal/paint"
)

// bone is a capsule. Lengths are in statures until a scene places it.
type bone struct {
	from, to             paint.Point
	fromRadius, toRadius float64
	part                 part
}

type part int

const (
	head part = iota
	trunk
	upperArm
	forearm
	thigh
	shin
)

const (
	degree = math.Pi / 180
	down   = 90 * degree
)

// body poses a figure of adult proportions, with its hips at the origin.
func (d dice) body() []bone {
	build := d.between(0.85, 1.2)
	// A body seen from the side is narrower, and its limbs swing the same way.
	facing := d.between(0.35, 1)
	halfWidth := build * (0.058 + 0.03*facing)
	spine := -down + d.between(-25, 25)*degree
	hips := paint.Point{}
	chest := hips.Toward(spine, 0.24)
	neck := spine + d.between(-20, 20)*degree
	skull := chest.Toward(spine, 0.07).Toward(neck, 0.085)
	bones := []bone{
		{hips.Toward(spine, 0.02), chest, halfWidth * d.between(0.88, 1.02), halfWidth * d.between(0.95, 1.08), trunk},
		{chest, skull, 0.03, 0.028, head},
		{skull, skull.Toward(neck, 0.03), 0.046, 0.05, head},
	}
	limb := func(root paint.Point, direction, bend float64, lengths [2]float64, radii [3]float64, upper part) {
		// Each half may point a little towards the viewer, which shortens it.
		joint := root.Toward(direction, lengths[0]*d.between(0.8, 1))
		end := joint.Toward(direction+bend, lengths[1]*d.between(0.8, 1))
		bones = append(bones,
			bone{root, joint, build * radii[0], build * radii[1], upper},
			bone{joint, end, build * radii[1], build * radii[2], upper + 1})
	}
	// Standing, striding, or sitting and crouching.
	stance := [][2]float64{{14, 15}, {50, 60}, {95, 115}}[d.IntN(3)]
	for _, side := range []float64{-1, 1} {
		swing := side
		if facing < 0.55 && d.IntN(3) > 0 {
			swing = 1
		}
		hip, shoulder := hips.Toward(spine-side*down, 0.045*facing), chest.Toward(spine, 0.04).Toward(spine-side*down, 0.1*facing)
		limb(hip, down+swing*d.between(0, stance[0])*degree, -swing*d.between(0, stance[1])*degree,
			[2]float64{0.245, 0.26}, [3]float64{0.05, 0.034, 0.022}, thigh)
		limb(shoulder, spine+math.Pi+swing*d.between(8, 150)*degree, d.between(-100, 100)*degree,
			[2]float64{0.18, 0.22}, [3]float64{0.031, 0.025, 0.018}, upperArm)
	}
	return bones
}

// impossible returns bars that no body could make, in a body's sizes.
func (d dice) impossible() []bone {
	var bones []bone
	bar := func(from paint.Point, direction, length, radius float64) paint.Point {
		to := from.Toward(direction, length)
		bones = append(bones, bone{from: from, to: to, fromRadius: radius, toRadius: radius})
		return to
	}
	origin, radius, count := paint.Point{}, d.between(0.025, 0.05), 6+d.IntN(4)
	switch d.IntN(8) {
	case 0: // a star with a hub
		bar(origin, 0, 0, d.between(0.05, 0.12))
		for i := range count {
			bar(origin, 2*math.Pi*float64(i)/float64(count), d.between(0.35, 0.5), radius)
		}
	case 1: // a grid
		for i := range 4 {
			bar(paint.Point{X: 0.1 + 0.25*float64(i)}, down, 0.95, radius)
			bar(paint.Point{Y: 0.1 + 0.25*float64(i)}, 0, 0.95, radius)
		}
	case 2: // a ring
		for i, at := 0, origin; i < count; i++ {
			at = bar(at, 2*math.Pi*float64(i)/float64(count), 0.3, radius*1.4)
		}
	case 3: // a snake
		for i, at := 0, origin; i < count; i++ {
			at = bar(at, float64(i%2*2-1)*d.between(30, 75)*degree, d.between(0.2, 0.3), radius*1.3)
		}
	case 4: // a trunk with far too many limbs
		bar(origin, 0, 0.6, 0.085)
		for i := range 10 {
			bar(paint.Point{X: 0.15 * float64(i/2)}, float64(i%2*2-1)*d.between(75, 105)*degree, d.between(0.35, 0.45), radius)
		}
	case 5: // loose sticks
		for range count {
			bar(paint.Point{X: d.Float64(), Y: d.Float64()}, d.between(0, 360)*degree, d.between(0.2, 0.45), d.between(0.025, 0.08))
		}
	case 6: // a heap of lumps
		for range count {
			bar(paint.Point{X: d.between(0, 0.7), Y: d.between(0, 0.7)}, d.between(0, 360)*degree, d.between(0, 0.15), d.between(0.06, 0.16))
		}
	default: // limbs that sprout from the waist
		bar(paint.Point{X: -0.3}, 0, 0.6, 0.075)
		for _, direction := range []float64{55, 125, 235, 305} {
			bar(origin, (direction+d.between(-10, 10))*degree, 0.45, radius)
		}
	}
	return bones
}
