package network

// A Step holds the likeliest classes at one place of a line, the best first.
type Step [4]Choice

// A Choice is a class and its probability, which is 0 if there is no such choice.
type Choice struct {
	Class       int32
	Probability float32
}

// negligible is how far below the best a class's score is when its probability no longer counts.
const negligible = 9

// likeliest is the softmax of the scaled sums.
func likeliest(sums []int32, scales []float32) Step {
	scales = scales[:len(sums)]
	best := float32(sums[0]) * scales[0]
	for class, sum := range sums {
		if score := float32(sum) * scales[class]; score > best {
			best = score
		}
	}
	var step Step
	var total float32
	for class, sum := range sums {
		if behind := float32(best) - float32(float32(sum)*scales[class]); behind < negligible {
			weight := decay(behind)
			total += weight
			step.offer(Choice{int32(class), weight})
		}
	}
	for i := range step {
		step[i].Probability /= total
	}
	return step
}

func (s *Step) offer(c Choice) {
	for i := range s {
		if c.Probability > s[i].Probability {
			s[i], c = c, s[i]
		}
	}
}

// decay is close to e to the power of -x. Unlike math.Exp, it is the same on every platform.
func decay(x float32) float32 {
	const squarings = 8
	y := 1 - float32(x/(1<<squarings))
	for range squarings {
		y = float32(y * y)
	}
	return y
}
