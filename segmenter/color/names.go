package color

import (
	"math"
	"slices"
	"strings"
)

// Channel is one of the 13 named colours.
type Channel uint8

// The colour channels, in the paper's order.
const (
	Red Channel = iota
	Orange
	Yellow
	Green
	BlueGreen
	LightBlue
	Blue
	Purple
	Pink
	Brown
	White
	Gray
	Black
	Channels = iota
)

// ChannelNames lists the names of the channels, in order.
func ChannelNames() []string {
	return []string{
		"red", "orange", "yellow", "green", "blue-green", "light blue", "blue",
		"purple", "pink", "brown", "white", "gray", "black",
	}
}

func (c Channel) String() string { return ChannelNames()[c] }

// Parse finds a channel by its name, whatever its case, spaces, hyphens or spelling of grey.
func Parse(name string) (Channel, bool) {
	plain := strings.NewReplacer(" ", "", "-", "", "_", "", "grey", "gray").Replace
	name = plain(strings.ToLower(strings.TrimSpace(name)))
	index := slices.IndexFunc(ChannelNames(), func(known string) bool { return plain(known) == name })
	return Channel(max(index, 0)), index >= 0
}

// Example returns a typical sRGB colour of the channel, as it appears in photos.
func (c Channel) Example() [3]uint8 {
	return [Channels][3]uint8{
		{200, 30, 30}, {235, 125, 30}, {235, 205, 40}, {75, 125, 45}, {35, 150, 150}, {145, 190, 235}, {40, 75, 175},
		{125, 55, 160}, {235, 130, 175}, {115, 75, 45}, {240, 240, 240}, {128, 128, 128}, {15, 15, 15},
	}[c]
}

// Membership says how good an example of each channel a colour is. It sums to 1.
type Membership [Channels]float32

// Strongest returns the channel with the greatest membership.
func (m *Membership) Strongest() Channel {
	best := Red
	for c, value := range m {
		if value > m[best] {
			best = Channel(c)
		}
	}
	return best
}

// judge stands in for the paper's observer, whose table was never published.
// It splits a colour's weight by soft thresholds: black from the rest by value,
// neutrals from hues by saturation, then by hue, and last the names that are a
// dark or pale form of a hue. hue is in degrees, s and v run from 0 to 1.
func judge(hue, s, v float64) Membership {
	var m Membership
	add := func(c Channel, weight float64) { m[c] += float32(weight) }
	split := func(weight, share float64, chosen Channel) (rest float64) {
		add(chosen, weight*share)
		return weight * (1 - share)
	}
	lit := split(1, 1-ramp(v, 0.12, 0.26), Black)
	// Dark colours need more saturation before their hue shows.
	vivid := lit * ramp(s*math.Sqrt(v), 0.08, 0.2)
	add(Gray, split(lit-vivid, ramp(v, 0.72, 0.88), White))

	// Each band runs from one border to the next; borders blend over 14 degrees.
	band := func(from, to float64) float64 {
		past := func(h, border float64) float64 { return ramp(h, border-7, border+7) }
		return vivid * (past(hue, from) - past(hue, to) + past(hue-360, from) - past(hue-360, to))
	}
	pale := (1 - ramp(s, 0.4, 0.6)) * ramp(v, 0.55, 0.75)
	add(Red, split(split(band(-18, 13), pale, Pink), (1-ramp(v, 0.35, 0.55))*(1-ramp(s, 0.55, 0.8)), Brown))
	add(Brown, split(band(13, 43), ramp(v, 0.55, 0.75)*ramp(s*v, 0.25, 0.45), Orange))
	add(Green, split(band(43, 67), ramp(v, 0.45, 0.65), Yellow)) // olive counts as green
	add(Green, band(67, 158))
	add(BlueGreen, band(158, 190))
	add(Blue, split(band(190, 255), ramp(v, 0.5, 0.7)*(1-ramp(s, 0.5, 0.7)*ramp(hue, 195, 215)), LightBlue))
	add(Purple, band(255, 305))
	add(Purple, split(band(305, 342), ramp(v, 0.45, 0.65), Pink))
	return m
}

// ramp rises linearly from 0 at low to 1 at high.
func ramp(x, low, high float64) float64 { return min(max((x-low)/(high-low), 0), 1) }
