package numfmt

import "slices"

// compileDecimal puts each digit placeholder in its field and reads the commas.
func (s *section) compileDecimal() {
	field, powerDigits := roleInteger, 0
	afterDigit, commas := false, 0 // the commas that directly follow a digit
	for i := range s.tokens {
		t := &s.tokens[i]
		switch {
		case t.role == roleComma && afterDigit:
			t.text = ""
			commas++
			continue
		case t.role == roleDigit:
			s.grouped = s.grouped || commas > 0 && field == roleInteger
			t.role, commas = field, 0
		case t.role == rolePoint && field == roleInteger && (s.integers > 0 || !has(s.tokens[i+1:], rolePoint)): // not that of "Rs. 0.00"
			field = roleDecimal
		case t.role == roleExponent && field != rolePower && s.integers+s.decimals > 0:
			field, s.kind = rolePower, kindScientific
		case t.role == roleGeneral || t.role == roleText:
			t.role = roleGeneral
		default:
			t.role = roleLiteral
		}
		s.shift -= 3 * commas // commas that no digit follows count thousands
		afterDigit, commas = t.role == field, 0
		switch t.role {
		case roleInteger:
			s.integers++
		case roleDecimal:
			s.decimals++
			t.power = int16(-s.decimals)
		case rolePower:
			powerDigits++
		}
	}
	s.shift -= 3 * commas
	s.numberField(roleInteger, s.integers)
	s.numberField(rolePower, powerDigits)
	s.forceZeros()
	s.dropIdleTokens()
}

// dropIdleTokens leaves fewer tokens to go through for each cell: "#,##0" needs
// only its last, since the first placeholder takes all digits that have none.
func (s *section) dropIdleTokens() {
	if s.integers == 0 {
		return
	}
	s.tokens = slices.DeleteFunc(s.tokens, func(t token) bool { return t.role == roleComma })
	i := slices.IndexFunc(s.tokens, func(t token) bool { return t.role == roleInteger })
	last := i
	for last+1 < len(s.tokens) && s.tokens[last].text != "0" && s.tokens[last+1].role == roleInteger {
		last++
	}
	s.tokens[last].first = true
	s.tokens = slices.Delete(s.tokens, i, last)
}

// numberField gives the count digits of a field their powers of ten.
func (s *section) numberField(field role, count int) {
	left := count
	for i := range s.tokens {
		if t := &s.tokens[i]; t.role == field {
			t.first = left == count
			left--
			t.power = int16(left)
		}
	}
}

// forceZeros makes a 0 of each # or ? that lies between a 0 and the point.
func (s *section) forceZeros() {
	lowest, highest := int16(0), int16(-1)
	for _, t := range s.tokens {
		if t.text == "0" && (t.role == roleInteger || t.role == roleDecimal) {
			lowest, highest = min(lowest, t.power), max(highest, t.power)
		}
	}
	for i := range s.tokens {
		t := &s.tokens[i]
		if (t.role == roleInteger || t.role == roleDecimal) && t.power >= lowest && t.power <= highest {
			t.text = "0"
		}
	}
}

func (s *section) appendDecimal(dst []byte, n Number) []byte {
	if len(s.tokens) == 0 {
		return dst
	}
	n.exponent += s.shift
	general, exponent := n, 0
	general.negative = false
	if s.kind == kindScientific {
		n, exponent = s.normalize(n)
	} else if s.integers+s.decimals > 0 {
		n = n.rounded(s.decimals)
	}
	if n.negative && n.digits != 0 {
		dst = append(dst, '-')
	}
	var digits spelling
	digits.set(n)
	for i := range s.tokens {
		switch t := &s.tokens[i]; t.role {
		case roleInteger:
			dst = digits.appendPlace(dst, t, s.grouped)
		case rolePoint:
			if s.integers == 0 && s.decimals > 0 {
				dst = digits.appendPlace(dst, &token{first: true, text: "#"}, false)
			}
			dst = append(dst, '.')
		case roleDecimal:
			if t.text == "0" || -int(t.power) <= digits.decimals() {
				dst = append(dst, digits.at(int(t.power)))
			}
		case roleExponent:
			dst = append(dst, t.text[0])
			if exponent < 0 {
				dst = append(dst, '-')
			} else if t.text[1] == '+' {
				dst = append(dst, '+')
			}
			digits.set(Number{digits: uint64(max(exponent, -exponent))})
		case rolePower:
			dst = digits.appendPlace(dst, t, false)
		case roleGeneral:
			dst = general.appendGeneral(dst)
		default:
			dst = append(dst, t.text...)
		}
	}
	return dst
}

// appendPlace appends the digit for a placeholder before the point. The first
// placeholder also takes the digits that have none.
func (s *spelling) appendPlace(dst []byte, t *token, grouped bool) []byte {
	last := int(t.power)
	if last >= s.point && t.text != "0" {
		return dst
	}
	power := last
	if t.first {
		power = max(last, s.point-1)
	}
	for ; power >= last; power-- {
		dst = append(dst, s.at(power))
		if grouped && power > 0 && power%3 == 0 {
			dst = append(dst, ',')
		}
	}
	return dst
}

// normalize splits n into a rounded mantissa and an exponent, which is a
// multiple of the number of placeholders before the point.
func (s *section) normalize(n Number) (mantissa Number, exponent int) {
	if n.digits == 0 {
		return Number{}, 0
	}
	var digits spelling
	digits.set(n)
	step := max(s.integers, 1)
	exponent = digits.point - min(s.integers, 1)
	exponent -= (exponent%step + step) % step
	n.exponent -= exponent
	n = n.rounded(s.decimals)
	digits.set(n)
	if digits.point > s.integers { // rounding carried over
		n.exponent, exponent = n.exponent-step, exponent+step
	}
	return n, exponent
}
