// A checker for tilings by L-shaped trominoes, from `tromino checker --emit-cpp`. MIT licence.
//
// Any tiling passes, under any spacing. The size, the hole's place and mark, and the headings must
// be the dialect's. The jury's answer is never read. It needs C++11 and the standard library.

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

enum class Protocol { Testlib, Kattis, Hustoj };
enum class Cases { One, Counted, UntilEof };
enum class Axes { RowCol, ColRow, XyFromBottom, NoHole };
// A grid of IDs, colours or shapes; or a list of each tile's cells, or of its elbow and shape.
enum class Answer { Id, Colour, Shape, Cells, Elbow };

// The dialect and the protocol.
const Protocol kProtocol = Protocol::Testlib;
const int kExitStatus[] = {0, 1, 2, 3};
const Cases kCases = Cases::One;
const bool kCasesShareSize = false;
const bool kSizeIsExponent = true;
const Axes kAxes = Axes::RowCol;
const int kBase = 1;
const int kOwnListBase = 1;
const Answer kAnswer = Answer::Id;
const bool kSaysYesOrNo = false;
const std::string kHeading = "";
const std::string kSeparator = "";
const std::string kHoleMark = "0";
const std::vector<std::string> kLetters = {};
const bool kNumbersMayTouch = false;
const size_t kWidth = 0;
const bool kWidthIsAutomatic = false;
// The rest is the same for all.

const bool kHasLetters = kAnswer == Answer::Colour || kAnswer == Answer::Shape;
const bool kIsList = kAnswer == Answer::Cells || kAnswer == Answer::Elbow;
const int64_t kMaxCols = 1 << 18;
const char kSpaces[] = " \t\n\v\f\r";

enum Outcome { Accepted, Wrong, Unreadable, Failed };

// Thrown as soon as the verdict is known.
struct Verdict {
    Outcome outcome;
    std::string reason;
};

// ---- Text

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter_or_digit(char c) { return is_digit(c) || ((c | 32) >= 'a' && (c | 32) <= 'z'); }

std::string in_quotes(const std::string &text) {
    std::string shown = text.substr(0, 40);
    for (char &c : shown) c = c >= ' ' && c <= '~' ? c : '?';
    return '"' + shown + '"';
}

// The ASCII character that this one looks like, 0 if it is invisible, and -1 if it is neither.
int look_alike(uint32_t c) {
    if (c == 0x1A || c == 0xFEFF || (c >= 0x200B && c <= 0x200F) || c == 0x2060) return 0;
    if (c >= 0xFF01 && c <= 0xFF5E) return static_cast<int>(c - 0xFF01 + '!');
    if (c == 0x3001) return ',';
    if (c == 0x2212 || c == 0x2013 || c == 0x2010 || c == 0x2011) return '-';
    if (c == 0x201C || c == 0x201D) return '"';
    if (c == 0x2018 || c == 0x2019) return '\'';
    const bool is_wide_space = c == 0x85 || c == 0xA0 || c == 0x1680 || c == 0x2028 || c == 0x2029 ||
                               (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F;
    return is_wide_space || c == 0x3000 ? ' ' : -1;
}

// UTF-8, with look-alikes turned into ASCII and invisible marks dropped.
std::string read_all(std::istream &in) {
    std::ostringstream all;
    all << in.rdbuf();
    std::string text = all.str();
    size_t kept = 0;
    for (size_t at = 0; at < text.size();) {
        const uint32_t first = static_cast<unsigned char>(text[at]);
        const size_t wanted = first >> 5 == 6 ? 2 : first >> 4 == 14 ? 3 : 1;
        uint32_t code = wanted == 1 ? first : first & (0x7Fu >> wanted);
        size_t length = 1;
        for (; length < wanted && (text[at + length] & 0xC0) == 0x80; length++) {
            code = code << 6 | (text[at + length] & 0x3Fu);
        }
        const int ascii = length == wanted && (wanted > 1 || first < 0x80) ? look_alike(code) : -1;
        if (ascii > 0) text[kept++] = static_cast<char>(ascii);
        for (size_t byte = 0; ascii < 0 && byte < length; byte++) text[kept++] = text[at + byte];
        at += length;
    }
    text.resize(kept);
    return text;
}

// A line that opens or closes a Markdown code block.
bool is_code_fence(const std::string &line) {
    std::istringstream words(line);
    std::string fence, language, more;
    words >> fence >> language >> more;
    const bool is_bare = fence.find_first_not_of("`~") == std::string::npos;
    return (fence.compare(0, 3, "```") == 0 || fence.compare(0, 3, "~~~") == 0) &&
           (is_bare ? more : language).empty();
}

// Digits, perhaps after a plus sign, that fit 64 bits.
bool parse_digits(const std::string &text, uint64_t &value) {
    const size_t start = !text.empty() && text[0] == '+';
    value = 0;
    for (size_t at = start; at < text.size(); at++) {
        const uint64_t digit = static_cast<uint64_t>(text[at] - '0');
        if (!is_digit(text[at]) || value > (UINT64_MAX - digit) / 10) return false;
        value = value * 10 + digit;
    }
    return start < text.size();
}

// 12, or 12.0 or 1.200e+01 with every digit written out.
bool parse_whole(const std::string &text, uint64_t &value) {
    if (parse_digits(text, value)) return true;
    const size_t e = text.find_first_of("eE");
    const std::string mantissa = text.substr(0, e);
    const std::string exponent = e == std::string::npos ? "+0" : text.substr(e + 1);
    const size_t point = std::min(mantissa.find('.'), mantissa.size());
    const std::string fraction = mantissa.substr(std::min(point + 1, mantissa.size()));
    uint64_t shift = 0;
    if (point == 0 || mantissa.back() == '.' || !parse_digits(exponent, shift)) return false;
    return exponent[0] == '+' && shift <= fraction.size() &&
           fraction.find_first_not_of('0', shift) == std::string::npos &&
           parse_digits(mantissa.substr(0, point) + fraction.substr(0, shift), value);
}

// A number of either sign, the hole's mark if that is no number, or a place in kLetters.
struct Label {
    enum Kind { Positive, Negative, Mark, Letter } kind;
    uint64_t value;

    bool operator==(const Label &other) const { return kind == other.kind && value == other.value; }
    bool operator!=(const Label &other) const { return !(*this == other); }
    bool operator<(const Label &other) const {
        return std::tie(kind, value) < std::tie(other.kind, other.value);
    }
};

bool parse_number(const std::string &text, Label &label) {
    const bool is_negative = text.size() > 1 && text[0] == '-' && text[1] != '+';
    if (!parse_whole(is_negative ? text.substr(1) : text, label.value)) return false;
    label.kind = is_negative && label.value > 0 ? Label::Negative : Label::Positive;
    return true;
}

Label hole_label() {
    Label label{Label::Mark, 0};
    return !kHasLetters && parse_number(kHoleMark, label) ? label : Label{Label::Mark, 0};
}

// ---- The judge's input

struct Board {
    int64_t rows, cols;
    // -1 if there is no hole.
    int64_t hole_row, hole_col;

    // Only a board with no hole can lack one.
    bool has_tiling() const {
        const int64_t width = std::min(rows, cols), length = std::max(rows, cols);
        const bool divides = rows % 3 == 0 || cols % 3 == 0;
        return hole_row >= 0 || (divides && width > 1 && (width != 3 || length % 2 == 0));
    }
};

class Input {
  public:
    explicit Input(std::string text) {
        const std::string separators = ",;|[](){}\"'";
        for (char &c : text) c = c == '\r' ? '\n' : separators.find(c) == std::string::npos ? c : ' ';
        std::istringstream lines(text);
        std::string line, numbers;
        while (std::getline(lines, line)) numbers += is_code_fence(line) ? "" : line + " ";
        words_.str(numbers);
    }

    std::vector<Board> read() {
        std::vector<Board> boards;
        const int64_t count = kCases == Cases::Counted ? number(0, INT64_MAX) : 1;
        const int64_t shared_side = kCasesShareSize ? side() : 0;
        while (static_cast<int64_t>(boards.size()) < count ||
               (kCases == Cases::UntilEof && has_more())) {
            boards.push_back(kAxes == Axes::NoHole ? rectangle()
                                                   : square(kCasesShareSize ? shared_side : side()));
            if (boards.back().has_tiling() && boards.back().cols > kMaxCols) fail("too wide a board");
        }
        if (has_more()) fail("more after its last case");
        return boards;
    }

  private:
    std::istringstream words_;

    static void fail(const std::string &problem) {
        throw Verdict{Failed, "the judge's input has " + problem};
    }

    bool has_more() { return !(words_ >> std::ws).eof(); }

    int64_t number(int64_t least, int64_t most) {
        std::string word;
        uint64_t value = 0;
        if (!(words_ >> word)) fail("too few numbers");
        if (!parse_whole(word, value) || value < static_cast<uint64_t>(least) ||
            value > static_cast<uint64_t>(most)) {
            fail(in_quotes(word) + ", which is out of place");
        }
        return static_cast<int64_t>(value);
    }

    int64_t side() {
        const int64_t length = kSizeIsExponent ? INT64_C(1) << number(0, 32) : number(1, kMaxCols);
        if ((length & (length - 1)) != 0) fail("a side that is no power of two");
        return length;
    }

    Board rectangle() {
        const int64_t rows = number(1, INT64_C(1) << 32);
        return Board{rows, number(1, INT64_C(1) << 32), -1, -1};
    }

    Board square(int64_t length) {
        const int64_t first = number(kBase, length - 1 + kBase) - kBase;
        const int64_t second = number(kBase, length - 1 + kBase) - kBase;
        if (kAxes == Axes::RowCol) return Board{length, length, first, second};
        return Board{length, length, kAxes == Axes::ColRow ? second : length - 1 - second, first};
    }
};

// ---- The contestant's output

// White space parts tokens. So does one separator after a token: the dialect's, a comma or a
// semicolon. Letters need nothing between them.
class Tokens {
  public:
    Tokens(std::string text, double max_line) : text_(std::move(text)), max_line_(max_line) {}

    // `cols` is the number of cells that a line has if it is a row in columns.
    bool has_more(size_t cols = 0) {
        while (at_ == line_.size() && next_line_ < text_.size()) {
            const size_t end = std::min(text_.find_first_of("\r\n", next_line_), text_.size());
            if (static_cast<double>(end - next_line_) > max_line_) {
                throw Verdict{Unreadable, "ragged: a line is far longer than the whole answer"};
            }
            line_ = text_.substr(next_line_, end - next_line_);
            line_.erase(line_.find_last_not_of(kSpaces) + 1);
            if (kWidth > 0 && cols > 0) part_columns(cols);
            next_line_ = end + 1;
            at_ = skip_spaces(0);
            is_mid_word_ = false;
        }
        return at_ < line_.size();
    }

    // Whether the last token touches the next.
    bool is_mid_word() const { return is_mid_word_; }

    std::string word() {
        const size_t start = at_, end = std::min(line_.find_first_of(kSpaces, at_), line_.size());
        at_ = skip_spaces(end);
        return line_.substr(start, end - start);
    }

    std::string label() {
        const size_t start = at_;
        size_t end = start + literal_length(start);
        if (kHasLetters) {
            end = std::max(end, start + 1);
        } else if (end == start || !ends_a_number(end)) {
            for (end = start + 1; !ends_a_number(end);) end++;
        }
        at_ = skip_spaces(end);
        at_ = skip_spaces(at_ + separator_length(at_));
        is_mid_word_ = at_ == end;
        return line_.substr(start, end - start);
    }

  private:
    std::string text_, line_;
    double max_line_;
    size_t next_line_ = 0, at_ = 0;
    bool is_mid_word_ = false;
    const bool is_mark_a_word_ = hole_label().kind == Label::Mark;

    size_t skip_spaces(size_t at) const {
        while (at < line_.size() && is_space(line_[at])) at++;
        return at;
    }

    size_t match(size_t at, const std::string &text) const {
        const bool is_there = !text.empty() && line_[at] == text[0] &&
                              line_.compare(at, text.size(), text) == 0;
        return is_there ? text.size() : 0;
    }

    size_t literal_length(size_t at) const {
        size_t longest = is_mark_a_word_ ? match(at, kHoleMark) : 0;
        for (const std::string &letter : kLetters) longest = std::max(longest, match(at, letter));
        return longest;
    }

    size_t separator_length(size_t at) const {
        if (match(at, kSeparator) > 0) return kSeparator.size();
        return (line_[at] == ',' || line_[at] == ';') && literal_length(at) == 0;
    }

    bool ends_a_number(size_t at) const {
        return at == line_.size() || is_space(line_[at]) || separator_length(at) > 0;
    }

    // Puts spaces between the cells of a whole row in columns, some of which touch.
    void part_columns(size_t cols) {
        if (line_.size() > cols * kWidth || line_.size() + kWidth <= cols * kWidth) return;
        std::istringstream words(line_);
        std::string word, parted;
        size_t count = 0;
        while (words >> word) count++;
        for (size_t start = 0; count != cols && start < line_.size(); start += kWidth) {
            std::string cell = line_.substr(start, kWidth);
            cell.erase(0, cell.find_first_not_of(kSpaces));
            cell.erase(cell.find_last_not_of(kSpaces) + 1);
            if (cell.empty() || cell.find_first_of(kSpaces) != std::string::npos) return;
            parted += (start > 0 ? " " : "") + cell;
        }
        if (count != cols) line_ = parted;
    }
};

// False for a token that is no label at all. A letter that the dialect lacks is a wrong label.
bool parse_label(const std::string &token, Label &label) {
    const auto letter = std::find(kLetters.begin(), kLetters.end(), token);
    if (!kHasLetters && parse_number(token, label)) return true;
    if (!kIsList && token == kHoleMark) {
        label = Label{Label::Mark, 0};
        return true;
    }
    label = Label{Label::Letter, static_cast<uint64_t>(letter - kLetters.begin())};
    return letter != kLetters.end() || (kHasLetters && is_letter_or_digit(token[0]));
}

// All the labels of a board are read before any is judged.
std::vector<Label> read_board(Tokens &tokens, const Board &board) {
    const int64_t group = kAnswer == Answer::Cells ? 6 : kIsList ? 3 : board.cols;
    const int64_t wanted = group * (kIsList ? board.rows * board.cols / 3 : board.rows);
    std::vector<Label> labels;
    int64_t count = 0;
    for (; count < wanted && tokens.has_more(static_cast<size_t>(group)); count++) {
        const std::string token = tokens.label();
        labels.push_back(Label{Label::Mark, 0});
        if (!parse_label(token, labels.back())) {
            throw Verdict{Unreadable, "stray text: " + in_quotes(token) + " is not a label"};
        }
    }
    if (count == wanted) return labels;
    const bool is_power_of_four = (count & (count - 1)) == 0 && count % 3 == 1;
    if (kIsList ? count > 0 && count % group == 0 : board.hole_row >= 0 && is_power_of_four) {
        throw Verdict{Wrong, "wrong size: the answer does not cover the whole board"};
    }
    throw Verdict{Unreadable, "cut off: the output ends after " + std::to_string(count) +
                                  " labels of " + std::to_string(wanted)};
}

// ---- Tilings

struct Cell {
    int64_t row, col;

    bool operator==(const Cell &other) const { return row == other.row && col == other.col; }
};

std::string name(Cell cell) {
    return "(" + std::to_string(cell.row + kBase) + "," + std::to_string(cell.col + kBase) + ")";
}

// Which cells are covered. The hole is from the start.
class Floor {
  public:
    explicit Floor(const Board &board)
        : board_(board), covered_(static_cast<size_t>(board.rows * board.cols)) {
        if (board.hole_row >= 0) covered_[index({board.hole_row, board.hole_col})] = true;
    }

    bool has(Cell cell) const {
        return cell.row >= 0 && cell.row < board_.rows && cell.col >= 0 && cell.col < board_.cols;
    }
    size_t index(Cell cell) const { return static_cast<size_t>(cell.row * board_.cols + cell.col); }
    bool is_free(Cell cell) const { return has(cell) && !covered_[index(cell)]; }

    // False unless these are three free cells of one 2x2 box.
    bool lay(const std::vector<Cell> &tile) {
        for (const Cell &cell : tile) {
            if (!is_free(cell)) return false;
            for (const Cell &other : tile) {
                if (cell.row - other.row > 1 || cell.col - other.col > 1) return false;
            }
            covered_[index(cell)] = true;
        }
        return tile.size() == 3;
    }

  private:
    Board board_;
    std::vector<bool> covered_;
};

// The tile that lacks that corner, from 0 in reading order, and whose first cell is `first`.
std::vector<Cell> tile_from(Cell first, uint64_t missing) {
    const int64_t r = first.row, c = first.col;
    if (missing < 2) return {first, {r + 1, c}, {r + 1, missing == 0 ? c - 1 : c + 1}};
    return {first, {r, c + 1}, {r + 1, missing == 2 ? c + 1 : c}};
}

// The first few cells that are joined to `first` by edges and have its label.
std::vector<Cell> patch_from(Cell first, const Floor &floor, const std::vector<Label> &labels) {
    std::vector<Cell> patch{first};
    for (size_t next = 0; next < patch.size() && patch.size() <= 3; next++) {
        const int64_t r = patch[next].row, c = patch[next].col;
        for (Cell beside : {Cell{r - 1, c}, Cell{r, c - 1}, Cell{r, c + 1}, Cell{r + 1, c}}) {
            if (floor.has(beside) && labels[floor.index(beside)] == labels[floor.index(first)] &&
                std::find(patch.begin(), patch.end(), beside) == patch.end()) {
                patch.push_back(beside);
            }
        }
    }
    return patch;
}

void check_grid(const Board &board, const std::vector<Label> &labels) {
    Floor floor(board);
    std::vector<Label> ids;
    const Cell hole{board.hole_row, board.hole_col};
    if (floor.has(hole)) {
        ids.push_back(labels[floor.index(hole)]);
        if (ids[0] != hole_label()) {
            throw Verdict{Wrong, "the hole " + name(hole) + " should be " + in_quotes(kHoleMark)};
        }
    }
    for (Cell cell{0, 0}; cell.row < board.rows; cell.row++) {
        for (cell.col = 0; cell.col < board.cols; cell.col++) {
            if (!floor.is_free(cell)) continue;
            const Label label = labels[floor.index(cell)];
            if (kHasLetters ? label.kind != Label::Letter || label.value >= kLetters.size()
                            : label.kind == Label::Mark) {
                throw Verdict{Wrong, name(cell) + " has a label that no tile may have"};
            }
            const std::vector<Cell> tile = kAnswer == Answer::Shape
                                               ? tile_from(cell, label.value)
                                               : patch_from(cell, floor, labels);
            const auto differs = [&](Cell part) { return labels[floor.index(part)] != label; };
            if (!floor.lay(tile) || std::any_of(tile.begin(), tile.end(), differs)) {
                throw Verdict{Wrong, "wrong shape: the label at " + name(cell) + " is not an L"};
            }
            if (!kHasLetters) ids.push_back(label);
        }
    }
    std::sort(ids.begin(), ids.end());
    if (std::adjacent_find(ids.begin(), ids.end()) != ids.end()) {
        throw Verdict{Wrong, "ID used twice: each tile needs a number of its own"};
    }
}

// The number of the first tile that cannot be laid, or 0.
size_t first_wrong_tile(const Board &board, const std::vector<Label> &numbers, int base) {
    const auto number = [&](size_t at) {
        const bool is_small = numbers[at].kind == Label::Positive && numbers[at].value < 1u << 30;
        return is_small ? static_cast<int64_t>(numbers[at].value) : -9;
    };
    const auto cell = [&](size_t at) { return Cell{number(at) - base, number(at + 1) - base}; };
    const size_t group = kAnswer == Answer::Cells ? 6 : 3;
    Floor floor(board);
    for (size_t at = 0; at < numbers.size(); at += group) {
        std::vector<Cell> tile;
        const int64_t shape = number(at + 2);
        if (kAnswer == Answer::Cells) {
            tile = {cell(at), cell(at + 2), cell(at + 4)};
        } else if (shape >= 1 && shape <= 4) {
            // Both arms point toward the missing corner.
            const Cell elbow = cell(at);
            tile = {elbow,
                    {elbow.row + (shape <= 2 ? -1 : 1), elbow.col},
                    {elbow.row, elbow.col + (shape % 2 == 1 ? -1 : 1)}};
        }
        if (!floor.lay(tile)) return at / group + 1;
    }
    return 0;
}

void check_list(const Board &board, const std::vector<Label> &numbers) {
    const size_t wrong = first_wrong_tile(board, numbers, kBase);
    if (wrong > 0 && first_wrong_tile(board, numbers, kOwnListBase) > 0) {
        throw Verdict{Wrong, "tile " + std::to_string(wrong) + " is not an L of free cells"};
    }
}

// ---- The whole answer

[[noreturn]] void reject_extra(Tokens &tokens) {
    const std::string token = tokens.label();
    Label label{Label::Mark, 0};
    const bool is_label = kHasLetters ? std::count(kLetters.begin(), kLetters.end(), token) > 0
                                      : parse_number(token, label);
    throw Verdict{is_label ? Wrong : Unreadable, in_quotes(token) + " is after the end of the board"};
}

void check_heading(Tokens &tokens, const std::string &wanted) {
    std::string found;
    // `CASE: 1` may come in two words.
    do {
        if (!tokens.has_more()) throw Verdict{Unreadable, "cut off: there is no answer"};
        if (tokens.is_mid_word()) reject_extra(tokens);
        found += tokens.word();
    } while (!kSaysYesOrNo && found != wanted && wanted.compare(0, found.size(), found) == 0);
    if (found == wanted) return;
    const bool is_a_verdict = kSaysYesOrNo && (found == "YES" || found == "NO");
    throw Verdict{is_a_verdict ? Wrong : Unreadable, in_quotes(found) + " should be " + wanted};
}

// Whether the judge's own answer has numbers that cannot be told apart.
bool overflows(const Board &board) {
    if (!kNumbersMayTouch || kWidthIsAutomatic || !board.has_tiling()) return false;
    const size_t digits = std::to_string(board.rows * board.cols / 3).size();
    return board.cols > 1 && std::max(digits, kHoleMark.size()) > kWidth;
}

void check_all(const std::vector<Board> &boards, Tokens &tokens) {
    size_t number = 1;
    try {
        for (; number <= boards.size(); number++) {
            const Board &board = boards[number - 1];
            if (kSaysYesOrNo) check_heading(tokens, board.has_tiling() ? "YES" : "NO");
            if (!kHeading.empty()) check_heading(tokens, kHeading + std::to_string(number));
            if (!board.has_tiling()) continue;
            (kIsList ? check_list : check_grid)(board, read_board(tokens, board));
        }
        if (tokens.has_more()) reject_extra(tokens);
    } catch (Verdict &verdict) {
        if (verdict.outcome == Unreadable && std::any_of(boards.begin(), boards.end(), overflows)) {
            verdict = Verdict{Failed, "at this size the dialect's own numbers run together"};
        } else if (boards.size() > 1 && number <= boards.size()) {
            verdict.reason = "in case " + std::to_string(number) + ", " + verdict.reason;
        }
        throw;
    }
}

// ---- The protocol

struct Call {
    // An empty output is standard input.
    std::string input, output, report;
    bool wants_xml;
};

Call parse_arguments(int count, char **arguments) {
    std::vector<std::string> files;
    bool wants_xml = false;
    for (int at = 1; at < count; at++) {
        const std::string argument = arguments[at];
        if (argument == "--testset" || argument == "--group") {
            at++;
        } else if (argument == "-appes" || argument == "-APPES") {
            wants_xml = true;
        } else {
            files.push_back(argument);
        }
    }
    // Kattis may add the problem's own validator flags.
    const size_t most = kProtocol == Protocol::Hustoj ? 3 : 4;
    if (files.size() < 3 || (kProtocol != Protocol::Kattis && files.size() > most)) {
        throw Verdict{Failed, "these are not the arguments of this checker's protocol"};
    }
    if (kProtocol == Protocol::Kattis) return {files[0], "", files[2] + "/judgemessage.txt", false};
    if (kProtocol == Protocol::Hustoj) return {files[0], files[2], "", false};
    const std::string report = files.size() > 3 ? files[3] : "";
    if (std::count(files.begin(), files.end(), report) > 1) {
        throw Verdict{Failed, "the report would replace an input"};
    }
    return {files[0], files[1], report, wants_xml};
}

std::string report_of(const Verdict &verdict, bool wants_xml) {
    const char *const names[] = {"", "wrong answer: ", "unreadable output: ", "error: "};
    const char *const outcomes[] = {"accepted", "wrong-answer", "presentation-error", "fail"};
    if (!wants_xml) return names[verdict.outcome] + verdict.reason + "\n";
    std::string xml = "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"";
    xml += std::string(outcomes[verdict.outcome]) + "\">";
    for (char c : verdict.reason) {
        xml += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '"' ? "&quot;"
                                                                                  : std::string(1, c);
    }
    return xml + "</result>\n";
}

int main(int count, char **arguments) {
    Call call{"", "", "", false};
    Verdict verdict{Accepted, "accepted"};
    try {
        call = parse_arguments(count, arguments);
        std::ifstream input(call.input, std::ios::binary), output(call.output, std::ios::binary);
        if (!input) throw Verdict{Failed, "cannot read " + in_quotes(call.input)};
        const std::vector<Board> boards = Input(read_all(input)).read();
        double max_line = 8 << 20;
        for (const Board &board : boards) {
            if (board.has_tiling()) max_line += 32.0 * static_cast<double>(board.rows * board.cols);
        }
        // A program that wrote no file gave an empty answer.
        Tokens tokens(call.output.empty() ? read_all(std::cin) : read_all(output), max_line);
        check_all(boards, tokens);
    } catch (const Verdict &thrown) {
        verdict = thrown;
    } catch (const std::bad_alloc &) {
        verdict = Verdict{Failed, "out of memory"};
    }
    if (!call.report.empty()) {
        std::ofstream report(call.report, std::ios::binary);
        if (!(report << report_of(verdict, call.wants_xml) << std::flush)) {
            verdict = Verdict{Failed, "cannot write " + in_quotes(call.report)};
        }
    }
    // Some judges read testlib's verdict from these first words.
    const char *const prefixes[] = {"ok ", "wrong answer ", "wrong output format ", "FAIL "};
    std::cerr << (kProtocol == Protocol::Testlib ? prefixes[verdict.outcome] + verdict.reason + "\n"
                                                 : report_of(verdict, false));
    return kExitStatus[verdict.outcome];
}
