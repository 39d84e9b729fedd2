//! What a program may need beside its rule. Each piece goes in only if the program mentions it.

use crate::text::{Both, both};

/// Python's modules, and the names that may be taken from each.
pub(crate) const IMPORTS: &[(&str, &[&str])] = &[
    ("fractions", &["Fraction"]),
    ("math", &["floor", "gcd", "isqrt", "prod"]),
    ("operator", &["and_", "or_", "xor"]),
    (
        "sympy",
        &[
            "divisor_count",
            "divisor_sigma",
            "divisors",
            "factorint",
            "isprime",
            "primefactors",
            "totient",
        ],
    ),
];

/// A statement that gives values to some of the language's variables, for the square (x, y).
pub(crate) struct Local {
    pub(crate) names: &'static [&'static str],
    pub(crate) statement: Both,
}

const fn local(names: &'static [&'static str], python: &'static str, pari: &'static str) -> Local {
    Local { names, statement: both(python, pari) }
}

/// Each may use those before it. `STEP` stands for the step's number.
#[rustfmt::skip]
pub(crate) const LOCALS: &[Local] = &[
    local(&["n"], "n = number(x, y)", "my(n = number(x, y));"),
    local(&["step"], "step = STEP", "my(step = STEP);"),
    local(&["from_x", "from_y"],
        "from_x, from_y = path[max(step - 1, 0)]",
        "my([from_x, from_y] = path[max(step, 1)]);"),
    local(&["prev_x", "prev_y"],
        "prev_x, prev_y = path[max(step - 2, 0)]",
        "my([prev_x, prev_y] = path[max(step - 1, 1)]);"),
    local(&["from_n"], "from_n = number(from_x, from_y)", "my(from_n = number(from_x, from_y));"),
    local(&["prev_n"], "prev_n = number(prev_x, prev_y)", "my(prev_n = number(prev_x, prev_y));"),
    local(&["dx", "dy"], "dx, dy = x - from_x, y - from_y", "my(dx = x - from_x, dy = y - from_y);"),
    local(&["prev_dx", "prev_dy"],
        "prev_dx, prev_dy = from_x - prev_x, from_y - prev_y",
        "my(prev_dx = from_x - prev_x, prev_dy = from_y - prev_y);"),
    local(&["choices"], "choices = len(targets())", "my(choices = #targets());"),
    local(&["shortlist"], "shortlist = len(finalists())", "my(shortlist = #finalists());"),
    local(&["best_key"],
        "best_key = min((rank(*square)[0] for square in targets()), default=0)",
        "my(best_key = if(#targets(), vecmin([rank(s[1], s[2])[1] | s <- targets()])));"),
];

/// A function. Its body is empty in a language that has no need of it.
pub(crate) struct Helper {
    pub(crate) signature: &'static str,
    pub(crate) body: Both,
}

const fn helper(signature: &'static str, python: &'static str, pari: &'static str) -> Helper {
    Helper { signature, body: both(python, pari) }
}

/// The targets that only their numbers tell apart, for a rule with keys.
pub(crate) const TIED: Helper = helper(
    "finalists()",
    "ranks = sorted(rank(*square) for square in targets())
return [other for other in ranks if other[:-1] == ranks[0][:-1]]",
    "my(ranks = vecsort([rank(s[1], s[2]) | s <- targets()]));
[other | other <- ranks, other[1..-2] == ranks[1][1..-2]]",
);

/// The same for A330189, whose slots are not emptied when a better count is found.
pub(crate) const SLOTS: Helper = helper(
    "finalists()",
    "from_x, from_y = path[-1]
legal, slots, slot, best = targets(), [], 0, 9
for dx, dy in [(2, 1), (2, -1), (1, 2), (1, -2), (-2, 1), (-2, -1), (-1, 2), (-1, -2)]:
    square = from_x + dx, from_y + dy
    count = visited_neighbors(*square)
    if square in legal and (count < best or count == best and (dx, dy) != (-2, 1)):
        slot = 0 if count < best else slot + 1
        slots[slot:slot + 1] = [square]
        best = count
return slots",
    "my(legal = Set(targets()), slots = List(), slot, best = 9);
foreach([[2, 1], [2, -1], [1, 2], [1, -2], [-2, 1], [-2, -1], [-1, 2], [-1, -2]], m,
  my(s = path[#path] + m, count = visited_neighbors(s[1], s[2]));
  if(setsearch(legal, s) && (count < best || (count == best && m != [-2, 1])),
    slot = if(count < best, 1, slot + 1);
    listput(slots, s, slot);
    best = count));
Vec(slots)",
);

/// `FIRST` stands for the board's first number.
pub(crate) const HELPERS: &[Helper] = &[
    helper(
        "arm_index(x, y, arms)",
        "r = max(abs(x), abs(y))
if r == 0:
    return 0
place = (r + y if x == r > -y else 3*r - x if y == r else 5*r - y if x == -r else 7*r + x) - 1
arc, along = divmod(place, 8*r//arms)
return 4*r*(r - 1) + 1 + along*arms + (arc - r + 1) % arms",
        "my(r = max(abs(x), abs(y)));
if(r == 0, return(0));
my(place = if(x == r && r + y > 0, r + y, y == r, 3*r - x, x == -r, 5*r - y, 7*r + x) - 1);
my([arc, along] = divrem(place, 8*r/arms));
4*r*(r - 1) + 1 + along*arms + (arc - r + 1) % arms",
    ),
    helper(
        "visited_neighbors(x, y)",
        "return sum((x + dx, y + dy) in visited for dx, dy in moves)",
        "#[m | m <- moves, mapisdefined(visited, [x, y] + m)]",
    ),
    helper(
        "unvisited_neighbors(x, y)",
        "return sum(is_open(x + dx, y + dy) for dx, dy in moves)",
        "#[m | m <- moves, is_open(x + m[1], y + m[2])]",
    ),
    helper(
        "unvisited_between(x0, y0, x1, y1)",
        "parts = gcd(x1 - x0, y1 - y0)
return sum(is_open(x0 + (x1 - x0)*k//parts, y0 + (y1 - y0)*k//parts) for k in range(1, parts))",
        "my(parts = gcd(x1 - x0, y1 - y0));
sum(k = 1, parts - 1, is_open(x0 + (x1 - x0)*k/parts, y0 + (y1 - y0)*k/parts))",
    ),
    helper(
        "open_routes(x0, y0, x1, y1)",
        "return is_clear(x0, y0, x1, y0, x1, y1) + is_clear(x0, y0, x0, y1, x1, y1)",
        "is_clear(x0, y0, x1, y0, x1, y1) + is_clear(x0, y0, x0, y1, x1, y1)",
    ),
    helper(
        "is_clear(x, y, corner_x, corner_y, end_x, end_y)",
        "for to_x, to_y in (corner_x, corner_y), (end_x, end_y):
    while (x, y) != (to_x, to_y):
        x, y = x + (x < to_x) - (x > to_x), y + (y < to_y) - (y > to_y)
        if (x, y) != (end_x, end_y) and not is_open(x, y):
            return 0
return 1",
        "foreach([[corner_x, corner_y], [end_x, end_y]], to,
  while([x, y] != to,
    x += sign(to[1] - x); y += sign(to[2] - y);
    if([x, y] != [end_x, end_y] && !is_open(x, y), return(0))));
1",
    ),
    helper(
        "crosses(x0, y0, x1, y1, step)",
        "a, b = (x0, y0), (x1, y1)
for c, d in zip(path, path[1:step]):
    if side(a, b, c) == side(a, b, d) == 0:
        if max(min(a, b), min(c, d)) < min(max(a, b), max(c, d)):
            return 1
    elif side(a, b, c)*side(a, b, d) <= 0 >= side(c, d, a)*side(c, d, b) and len({a, b, c, d}) == 4:
        return 1
return 0",
        "my([a, b] = vecsort([[x0, y0], [x1, y1]]));
for(k = 1, step - 1,
  my([c, d] = vecsort([path[k], path[k + 1]]));
  if(side(a, b, c) == 0 && side(a, b, d) == 0,
    if(lex(a, d) < 0 && lex(c, b) < 0, return(1)),
    if(side(a, b, c)*side(a, b, d) <= 0 && side(c, d, a)*side(c, d, b) <= 0 && #Set([a, b, c, d]) == 4,
      return(1))));
0",
    ),
    helper(
        "side(a, b, c)",
        "return (b[0] - a[0])*(c[1] - a[1]) - (b[1] - a[1])*(c[0] - a[0])",
        "(b[1] - a[1])*(c[2] - a[2]) - (b[2] - a[2])*(c[1] - a[1])",
    ),
    helper(
        "knight_distance(x, y)",
        "a, b = sorted([abs(x), abs(y)])
least = max((b + 1)//2, (a + b + 2)//3)
return {(0, 1): 3, (2, 2): 4}.get((a, b), least + (least + a + b) % 2)",
        "my([a, b] = vecsort(abs([x, y])), least = max(ceil(b/2), ceil((a + b)/3)));
if([a, b] == [0, 1], 3, [a, b] == [2, 2], 4, least + (least + a + b) % 2)",
    ),
    helper(
        "factor_label(n)",
        "global factored
while len(factor_items) <= n - FIRST:
    factored += 1
    factor_items.extend(sorted(factorint(factored, multiple=True)))
return factor_items[n - FIRST]",
        "while(#factor_items <= n - FIRST,
  foreach(factor(factored++)~, f, for(k = 1, f[2], listput(factor_items, f[1]))));
factor_items[n - FIRST + 1]",
    ),
    helper(
        "divisor_label(n)",
        "global divided
while len(divisor_items) <= n - FIRST:
    divided += 1
    divisor_items.extend(divisors(divided))
return divisor_items[n - FIRST]",
        "while(#divisor_items <= n - FIRST, fordiv(divided++, d, listput(divisor_items, d)));
divisor_items[n - FIRST + 1]",
    ),
    helper(
        "digit(n, base)",
        "rest, width = n - FIRST - 1, 1
if rest < 0:
    return 0
while rest >= width*(base - 1)*base**(width - 1):
    rest -= width*(base - 1)*base**(width - 1)
    width += 1
return (base**(width - 1) + rest//width) // base**(width - 1 - rest % width) % base",
        "my(rest = n - FIRST - 1, width = 1);
if(rest < 0, return(0));
while(rest >= width*(base - 1)*base^(width - 1), rest -= width*(base - 1)*base^(width - 1); width++);
digits(base^(width - 1) + rest\\width, base)[rest % width + 1]",
    ),
    helper(
        "digits(a, base=10)",
        "return (digits(abs(a)//base, base) if abs(a) >= base else []) + [abs(a) % base]",
        "",
    ),
    helper("digit_list(a, base=10)", "", "if(a, digits(abs(a), base), [0])"),
    helper(
        "digit_reverse(a, base=10)",
        "return sum(d*base**k for k, d in enumerate(digits(a, base))) * (-1 if a < 0 else 1)",
        "sign(a)*fromdigits(Vecrev(digit_list(a, base)), base)",
    ),
    helper(
        "shares_digit(a, b, base=10)",
        "return int(any(d in digits(b, base) for d in digits(a, base)))",
        "#setintersect(Set(digit_list(a, base)), Set(digit_list(b, base))) > 0",
    ),
    helper("visited_at(x, y)", "return int((x, y) in visited)", "mapisdefined(visited, [x, y])"),
    helper("sign(a)", "return (a > 0) - (a < 0)", ""),
    helper("is_square(a)", "return int(a >= 0 and isqrt(a)**2 == a)", ""),
    helper("least_prime_factor(a)", "", "if(a > 1, vecmin(factor(a)[, 1]), 1)"),
    helper("largest_prime_factor(a)", "", "if(a > 1, vecmax(factor(a)[, 1]), 1)"),
    helper("remainder(a, b)", "", "a - b*floor(a/b)"),
];

/// What the helpers remember from call to call: the labels so far, and the last number that gave any.
#[rustfmt::skip]
pub(crate) const GLOBALS: &[Local] = &[
    local(&["factor_label"],
        "factor_items, factored = [1], 1", "factor_items = List([1]); factored = 1;"),
    local(&["divisor_label"],
        "divisor_items, divided = [], 0", "divisor_items = List(); divided = 0;"),
];
