package html

// maxNesting is how many lists, and how many tables, keep their own state. Deeper
// ones share the last, so that a page which never closes them is read to its end.
// That leaves a stack too small to hold against the budget.
const maxNesting = 32

// A stack has an item at depth 0 too, so its top is always there.
type stack[T listState | tableState] struct {
	items []T
	depth int
}

func (s *stack[T]) top() *T {
	i := min(s.depth, maxNesting)
	if i == len(s.items) {
		s.items = append(s.items, *new(T))
	}
	return &s.items[i]
}

func (s *stack[T]) push(item T) {
	s.top()
	s.depth++
	*s.top() = item
}

func (s *stack[T]) pop() { s.depth = max(s.depth-1, 0) }
