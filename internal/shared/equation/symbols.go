package equation

// largeOperators take their limits as scripts.
const largeOperators = "∑∏∐∫∬∭∮∯∰⋀⋁⋂⋃⨀⨁⨂⨄⨆"

// functionNames are those for which LaTeX has a command.
var functionNames = map[string]bool{
	"arccos": true, "arcsin": true, "arctan": true, "arg": true, "cos": true, "cosh": true, "cot": true, "coth": true,
	"csc": true, "deg": true, "det": true, "dim": true, "exp": true, "gcd": true, "inf": true, "ker": true, "lg": true,
	"lim": true, "liminf": true, "limsup": true, "ln": true, "log": true, "max": true, "min": true, "sec": true,
	"sin": true, "sinh": true, "sup": true, "tan": true, "tanh": true,
}

// symbols has the LaTeX for characters that are markup there, and for the
// common ones of mathematics. Any other character stands for itself.
var symbols = map[rune]string{
	'\\': `\backslash`, '{': `\{`, '}': `\}`, '$': `\$`, '%': `\%`, '&': `\&`, '#': `\#`, '_': `\_`, '^': `\hat{}`, '~': `\sim`,

	'α': `\alpha`, 'β': `\beta`, 'γ': `\gamma`, 'δ': `\delta`, 'ε': `\varepsilon`, 'ϵ': `\epsilon`, 'ζ': `\zeta`, 'η': `\eta`,
	'θ': `\theta`, 'ϑ': `\vartheta`, 'ι': `\iota`, 'κ': `\kappa`, 'λ': `\lambda`, 'μ': `\mu`, 'ν': `\nu`, 'ξ': `\xi`, 'π': `\pi`,
	'ρ': `\rho`, 'σ': `\sigma`, 'ς': `\varsigma`, 'τ': `\tau`, 'υ': `\upsilon`, 'φ': `\varphi`, 'ϕ': `\phi`, 'χ': `\chi`,
	'ψ': `\psi`, 'ω': `\omega`, 'Γ': `\Gamma`, 'Δ': `\Delta`, 'Θ': `\Theta`, 'Λ': `\Lambda`, 'Ξ': `\Xi`, 'Π': `\Pi`,
	'Σ': `\Sigma`, 'Υ': `\Upsilon`, 'Φ': `\Phi`, 'Ψ': `\Psi`, 'Ω': `\Omega`,

	'∑': `\sum`, '∏': `\prod`, '∐': `\coprod`, '∫': `\int`, '∬': `\iint`, '∭': `\iiint`, '∮': `\oint`,
	'⋀': `\bigwedge`, '⋁': `\bigvee`, '⋂': `\bigcap`, '⋃': `\bigcup`, '⨀': `\bigodot`, '⨁': `\bigoplus`, '⨂': `\bigotimes`,

	'−': "-", '±': `\pm`, '∓': `\mp`, '×': `\times`, '÷': `\div`, '·': `\cdot`, '⋅': `\cdot`, '∙': `\cdot`, '∗': `\ast`, '∘': `\circ`,
	'⊕': `\oplus`, '⊗': `\otimes`, '∧': `\wedge`, '∨': `\vee`, '∩': `\cap`, '∪': `\cup`, '∖': `\setminus`, '¬': `\neg`,
	'≤': `\leq`, '≥': `\geq`, '≠': `\neq`, '≈': `\approx`, '≡': `\equiv`, '∼': `\sim`, '≃': `\simeq`, '≅': `\cong`, '∝': `\propto`,
	'≪': `\ll`, '≫': `\gg`, '∈': `\in`, '∉': `\notin`, '∋': `\ni`, '⊂': `\subset`, '⊃': `\supset`, '⊆': `\subseteq`, '⊇': `\supseteq`,
	'⊥': `\perp`, '∥': `\parallel`, '∣': `\mid`, '→': `\to`, '←': `\leftarrow`, '↔': `\leftrightarrow`, '↦': `\mapsto`,
	'⇒': `\Rightarrow`, '⇐': `\Leftarrow`, '⇔': `\Leftrightarrow`, '∞': `\infty`, '∂': `\partial`, '∇': `\nabla`, '∀': `\forall`,
	'∃': `\exists`, '∅': `\emptyset`, '∠': `\angle`, 'ℏ': `\hbar`, 'ℓ': `\ell`, '…': `\ldots`, '⋯': `\cdots`, '⋮': `\vdots`, '⋱': `\ddots`,
	'′': "'", '″': "''",

	'⟨': `\langle`, '⟩': `\rangle`, '〈': `\langle`, '〉': `\rangle`, '⌊': `\lfloor`, '⌋': `\rfloor`, '⌈': `\lceil`, '⌉': `\rceil`, '‖': `\Vert`,
}

// A mark is an accent, a bar or a brace.
type mark struct {
	name      string // of its LaTeX command, and of the function that stands for it in linear text
	combining rune   // 0 for a brace, which only groups
}

var (
	hat        = mark{"hat", '\u0302'}
	tilde      = mark{"tilde", '\u0303'}
	overline   = mark{"overline", '\u0305'}
	underline  = mark{"underline", '\u0332'}
	vector     = mark{"vec", '\u20d7'}
	dot        = mark{"dot", '\u0307'}
	twoDots    = mark{"ddot", '\u0308'}
	check      = mark{"check", '\u030c'}
	breve      = mark{"breve", '\u0306'}
	acute      = mark{"acute", '\u0301'}
	grave      = mark{"grave", '\u0300'}
	overbrace  = mark{name: "overbrace"}
	underbrace = mark{name: "underbrace"}
)

var marksAbove = map[rune]mark{
	'^': hat, 'ˆ': hat, '\u0302': hat, '~': tilde, '˜': tilde, '\u0303': tilde,
	'¯': overline, '‾': overline, 'ˉ': overline, '―': overline, '_': overline, '\u0304': overline, '\u0305': overline,
	'→': vector, '\u20d7': vector, '˙': dot, '.': dot, '\u0307': dot, '¨': twoDots, '\u0308': twoDots, '\u20db': {"dddot", '\u20db'},
	'ˇ': check, '\u030c': check, '˘': breve, '\u0306': breve, '´': acute, '\u0301': acute, '`': grave, '\u0300': grave,
	'⏞': overbrace, '︷': overbrace,
}

var marksBelow = map[rune]mark{
	'_': underline, '¯': underline, '‾': underline, '―': underline, '\u0332': underline, '⏟': underbrace, '︸': underbrace,
}
