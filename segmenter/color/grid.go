package color

// Saturation is that of the middle of the grid point's cell.
func (g GridPoint) Saturation() float32 {
	return (float32(g/valueSteps%saturationSteps) + 0.5) / saturationSteps
}

// Value is that of the middle of the grid point's cell.
func (g GridPoint) Value() float32 { return (float32(g%valueSteps) + 0.5) / valueSteps }
