package color

import "sync"

// The HSV grid is finest in hue, where differences are most noticeable.
const (
	hueSteps        = 20
	saturationSteps = 10
	valueSteps      = 10
	gridPoints      = hueSteps * saturationSteps * valueSteps
)

// GridPoint is a place in the 20 x 10 x 10 HSV table.
type GridPoint uint16

// Table holds the colour names of each grid point. It must not be changed.
type Table struct {
	Membership [gridPoints]Membership
	Strongest  [gridPoints]Channel
}

// Names returns the table, which is worked out on first use.
var Names = sync.OnceValue(func() *Table {
	table := new(Table)
	for point := range gridPoints {
		h, s, v := point/(saturationSteps*valueSteps), point/valueSteps%saturationSteps, point%valueSteps
		table.Membership[point] = judge(float64(h)*360/hueSteps, (float64(s)+0.5)/saturationSteps, (float64(v)+0.5)/valueSteps)
		table.Strongest[point] = table.Membership[point].Strongest()
	}
	return table
})

// GridPoint returns the nearest point of the table.
func (c HSV) GridPoint() GridPoint {
	h := (circleStep(c.H)*hueSteps + circleSteps/2) / circleSteps % hueSteps
	s, v := min(int(c.S*saturationSteps), saturationSteps-1), min(int(c.V*valueSteps), valueSteps-1)
	return GridPoint((h*saturationSteps+s)*valueSteps + v)
}
