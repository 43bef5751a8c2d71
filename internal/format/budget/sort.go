package budget

// Comparing returns compare for a sort whose length a file controls. Each call
// is charged, and once that is refused all values are equal, which soon ends the sort.
func Comparing[E any](b *Budget, compare func(x, y E) int) func(x, y E) int {
	return func(x, y E) int {
		if !b.Work(Step) {
			return 0
		}
		return compare(x, y)
	}
}
