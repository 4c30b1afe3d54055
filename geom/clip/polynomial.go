package clip

// polynomial is the sum of p[i] uⁱ (1-u)ⁿ⁻ⁱ for u from 0 to 1. Its coefficients are
// the control points of a Bézier curve, each times its binomial coefficient.
type polynomial []float64

// component returns one of the four numbers of a Bézier curve.
func component(points []Value, which int) polynomial {
	p := make(polynomial, len(points))
	binomial := 1
	for i, point := range points {
		p[i] = float64(point[which] * float64(binomial))
		binomial = binomial * (len(points) - 1 - i) / (i + 1)
	}
	return p
}

// plus takes a polynomial of the same degree, as minus does.
func (p polynomial) plus(q polynomial) polynomial {
	sum := make(polynomial, len(p))
	for i := range p {
		sum[i] = p[i] + q[i]
	}
	return sum
}

func (p polynomial) minus(q polynomial) polynomial { return p.plus(q.times(polynomial{-1})) }

func (p polynomial) times(q polynomial) polynomial {
	product := make(polynomial, len(p)+len(q)-1)
	for i, a := range p {
		for j, b := range q {
			product[i+j] += float64(a * b)
		}
	}
	return product
}

// derivative keeps the degree, by a product with (1-u) + u.
func (p polynomial) derivative() polynomial {
	degree := len(p) - 1
	lower := make(polynomial, degree)
	for i := range lower {
		lower[i] = float64(float64(i+1)*p[i+1]) - float64(float64(degree-i)*p[i])
	}
	return lower.times(polynomial{1, 1})
}
