// Properties of the CSV reader, on seeded random files.
#include <doctest/doctest.h>

#include <chrono>

#include "data/private_records.h"
#include "formats/csv.h"
#include "learning/dice.h"
#include "statistics/query.h"

namespace pate {
namespace {

std::string one_of(Dice& dice, std::initializer_list<const char*> choices) {
  return choices.begin()[dice.below(static_cast<int>(choices.size()))];
}

TEST_CASE("parsers: any cell that we write is read back, however the bytes arrive") {
  Dice dice(1);
  for (int round = 0; round < 6; ++round) {
    const std::string separator = one_of(dice, {",", ";", "\t"});
    const std::string ending = one_of(dice, {"\n", "\r\n", "\r"});
    const std::vector<std::string> names{"a", "b", "c", "d", "e", "f", "g", "h"};
    // The last round passes the megabyte that is read at the start.
    std::vector<std::vector<std::string>> rows(round == 5 ? 25'000 : 300);
    std::string text = join(names, separator) + ending;
    for (auto& row : rows) {
      std::vector<std::string> written;
      while (row.size() < names.size()) {
        // Breaks only in the first cell: elsewhere the lines could pass for two rows joined by a stray quote.
        row.push_back(one_of(dice, {"x", "=", "-", "@", "é", "\""}) +
                      (row.empty() ? one_of(dice, {"", "\n", "\r\n"}) : "") +
                      one_of(dice, {"", ",", ";", "\t", " ", "\"\"", "'"}) + one_of(dice, {"y", "\"", "語"}));
        written.push_back(csv_cell(row.back()));
      }
      text += join(written, separator) + ending;
    }
    Reader reader("file", [&, rest = std::string_view(text)](std::span<char> buffer) mutable {
      const std::size_t sent = rest.copy(buffer.data(), 1 + dice.below(5000));
      rest.remove_prefix(sent);
      return sent;
    });
    std::vector<std::vector<std::string>> read;
    for (CsvReader csv(reader, names); csv.next();) {
      auto& row = read.emplace_back();
      for (const std::string_view cell : csv.cells()) row.emplace_back(without_formula_guard(cell));
    }
    CHECK((read == rows));
  }
}

TEST_CASE("parsers: numbers and dates are read alike in each spelling") {
  Dice dice(2);
  for (int round = 0; round < 500; ++round) {
    const int whole = dice.below(2'000'000) - 1'000'000;
    const int cents = 10 + dice.below(90);
    const std::string grouped = concat(with_commas(whole), '.', cents);
    std::string continental = grouped;
    for (char& c : continental) c = c == '.' ? ',' : c == ',' ? '.' : c;
    const double number = std::stod(concat(whole, '.', cents));
    CHECK(to_number(grouped, DecimalMark::kUnknown, ',') == number);
    CHECK(to_number(continental + " €", DecimalMark::kUnknown, ';') == number);
    CHECK_THROWS_AS(to_number(continental, DecimalMark::kPoint, ';'), InputError);

    const int days = dice.below(60'000) - 30'000;
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(days))};
    const int year{date.year()};
    const unsigned month{date.month()};
    const unsigned day{date.day()};
    CHECK(to_date(concat(year, '-', month, '-', day, "T10:00"), DateOrder::kUnknown) == days);
    CHECK(to_date(concat(month, '/', day, '/', year), DateOrder::kMonthFirst) == days);
    const std::string day_first = concat(day, '.', month, '.', year);
    CHECK(to_date(day_first, DateOrder::kDayFirst) == days);
    if (day <= 12 && day != month) CHECK_THROWS_AS(to_date(day_first, DateOrder::kUnknown), InputError);
  }
}

TEST_CASE("parsers: spellings of one name fold to one form") {
  CHECK(fold(" ZOE\u0308\u00A0 Mu\u0308ller ") == "zoë müller");
  CHECK(fold("ŁÓDŹ ȘI ЙОД") == "łódź și йод");
  CHECK(fold("И\u0306 α\u0301 q\u0301") == "й ά q\u0301");
  CHECK(canonical("007,50") == canonical("7.5"));
}

// A file, and the same with one more row at `place`.
struct NeighbouringFiles {
  std::string without;
  std::string with;
  int place;
};

template <typename MakeRow>
NeighbouringFiles neighbouring_files(const std::string& header, Dice& dice, const MakeRow& make_row) {
  const int rows = 2 + dice.below(4);
  NeighbouringFiles files{header, header, dice.below(rows)};
  for (int row = 0; row < rows; ++row) {
    const std::string text = make_row();
    files.with += text;
    if (row != files.place) files.without += text;
  }
  return files;
}

TEST_CASE("parsers: one more private row never changes how the others are read") {
  Reader schema =
      Reader::of("schema", R"({"x": {"range": [0, 2000]}, "day": {"range": ["2020-01-01", "2022-01-01"]}})");
  const PublicRecords pool = read_public_schema(schema, {});
  const auto read = [&](const std::string& text) {
    Reader reader = Reader::of("private", text);
    return read_private(reader, nullptr, &pool, Classes({"a", "b"}), {});
  };
  Dice dice(3);
  int compared = 0;
  for (int round = 0; round < 1000; ++round) {
    const std::string separator = one_of(dice, {",", ";", "\t"});
    const auto files = neighbouring_files(concat("x", separator, "day", separator, "label\n"), dice, [&] {
      return concat(one_of(dice, {"7", "1.5", "\"2,5\"", "1.234", "\"1,234\"", "\"1.234,5\"", "NA"}),
                    separator,
                    one_of(dice, {"2021-02-03", "13/02/2021", "02/13/2021", "3 Feb 2021", "", "01/02/2021"}),
                    separator, one_of(dice, {"a", "B"}), '\n');
    });
    std::optional<PrivateRecords> more;
    try {
      more = read(files.with);
    } catch (const InputError&) {
      continue;
    }
    std::vector<int> others = indices(more->count());
    std::erase(others, files.place);
    more->keep(others);
    const PrivateRecords fewer = read(files.without);
    CHECK(more->labels == fewer.labels);
    CHECK(more->fingerprint() == fewer.fingerprint());
    ++compared;
  }
  CHECK(compared > 200);
}

// At this ε the noise rounds to 0, but for a chance of e^-500.
TEST_CASE("parsers: one more row changes a bare count by at most one") {
  const auto count = [](const std::string& text) -> std::optional<double> {
    Reader reader = Reader::of("private", text);
    try {
      const Statistic statistic({.epsilon = 1000}, reader, {});
      Curator curator = test::curator_of(statistic.budget());
      return statistic.answer(curator).values.front().estimate;
    } catch (const InputError&) {
      return {};
    }
  };
  Dice dice(4);
  int compared = 0;
  for (int round = 0; round < 2000; ++round) {
    const auto files = neighbouring_files(one_of(dice, {"a\n", "a,,\n", "a,b,c\n", "a;b,,\n"}), dice, [&] {
      return one_of(dice, {"1,,\n", "1,,\n", "1,,\n", "1,2,3\n", "1;2,,\n", "1\n"});
    });
    const auto more = count(files.with);
    const auto fewer = count(files.without);
    if (!more || !fewer) continue;
    CAPTURE(files.with);
    CHECK(*more == *fewer + 1);
    ++compared;
  }
  CHECK(compared > 400);
}

}  // namespace
}  // namespace pate
