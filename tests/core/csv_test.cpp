#include "formats/csv.h"

#include "data/schema_inference.h"
#include "support.h"

namespace pate::test {
namespace {

std::string cells_read(std::string_view text, const std::vector<std::string>& wanted = {}) {
  // One byte at a time, so that every record straddles a refill.
  Reader reader("table", [&text](std::span<char> buffer) {
    const std::size_t size = text.copy(buffer.data(), 1);
    text.remove_prefix(size);
    return size;
  });
  CsvReader csv(reader, wanted);
  std::string seen;
  while (csv.next()) {
    for (const std::string_view cell : csv.cells()) seen += concat(cell, '|');
  }
  return seen;
}

TEST_CASE("CSV as people save it gives the same cells, with the header found by name or by shape") {
  for (const char* text : {
           "a,b\n1,x y\n2,z\n",
           "\xEF\xBB\xBF"
           "A;B\r\n1;x y\r\n2;z",
           "a\tb\r1\tx y\r2\tz\r",
           "Ward register\n\n a , b \n\n1, \"x y\" \n,\n2,z\n\n\n",
           "Ward register,\n\"a\",\"b\"\n\"1\",\"x y\"\n2,z,\n",
           "sep=;\na;b\n1;x y\n;\n2;z\n",
           "Exported today, by the ward\na;b\n1;x y\n2;z\n",
       }) {
    CAPTURE(text);
    CHECK(cells_read(text) == "1|x y|2|z|");
    CHECK(cells_read(text, {"b"}) == "1|x y|2|z|");
  }
  CHECK(cells_read("a,b,c\n\"1,\"\"2\"\"\",\"x\ny\",5\"\n") == "1,\"2\"|x\ny|5\"|");
  CHECK(cells_read("Doses\n\ndose\n1,5\n2\n", {"dose"}) == "1,5|2|");
}

TEST_CASE("broken CSV is refused with its line and the cause") {
  CHECK_REFUSED(cells_read(""), "empty");
  CHECK_REFUSED(cells_read("a,b,c\n1,2\n1,2,3\n1,2,3\n"), "line 2 has 2 cells");
  CHECK_REFUSED(cells_read("a,b\n\n1,2\n1,2,3\n", {"a"}), "line 4 has 3 cells");
  CHECK_REFUSED(cells_read("a,b\n1,\"2\n3,4\n", {"a"}), "line 2: a quote is opened");
  CHECK_REFUSED(cells_read("a,b\n1,\"2\n3,4\n5,6\"\n", {"a"}), "both look like whole rows");
  CHECK_REFUSED(cells_read("a,b\n1,caf\xE9\n"), "line 2 is not UTF-8");
  CHECK_REFUSED(cells_read("a,b\n1,2\n", {"a", "c"}), "no column \"c\"");
}

TEST_CASE("what we write, we read back, and a spreadsheet does not run") {
  Dice dice(12);
  for (int trial = 0; trial < 500; ++trial) {
    std::string text = "x";
    for (int length = dice.below(8); length > 0; --length) text.insert(0, 1, "a,;\"=+-@1"[dice.below(9)]);
    CsvRecord record;
    const std::string line = csv_cell(text) + ",end";
    record.parse(line, ',');
    REQUIRE(record.cells.size() == 2);
    CHECK(record.cells[0].find_first_of("=+-@") != 0);
    CHECK(without_formula_guard(record.cells[0]) == text);
  }
  CHECK(csv_cell("-1") == "-1");
}

TEST_CASE("numbers are read as people write them, or refused by naming the flag") {
  constexpr auto kUnknown = DecimalMark::kUnknown;
  for (const char* cell :
       {"1234.5", "1,234.5", "1.234,5", "1234,5", "1 234,50", "$1,234.50", "+1.2345e3", "1'234.5"}) {
    CAPTURE(cell);
    CHECK(to_number(cell, kUnknown, ',') == 1234.5);
    CHECK(to_number(cell, kUnknown, ';') == 1234.5);
  }
  CHECK(to_number("(12)", kUnknown, ',') == -12);
  CHECK(to_number("1,234", kUnknown, ';') == 1.234);
  CHECK(to_number("0.125", kUnknown, ';') == 0.125);
  CHECK(to_number("1.234", DecimalMark::kComma, ';') == 1234);
  CHECK(std::isnan(to_number("N/A", kUnknown, ',')));
  CHECK_REFUSED(to_number("1.234", kUnknown, ';'), "decimal=");
  CHECK_REFUSED(to_number("1,234", kUnknown, ','), "decimal=");
  CHECK_REFUSED(to_number("1.5", DecimalMark::kComma, ';'), "decimal=");
  for (const char* cell : {"5$5", "1e999", "1,2,3", "12 kg"})
    CHECK_REFUSED(to_number(cell, kUnknown, ','), "not a number");
}

TEST_CASE("dates are read as people write them, or refused by naming the flag") {
  for (const char* cell : {"2024-03-15", "2024/3/15", "15.03.2024", "3/15/24", "15-Mar-2024",
                           "March 15th, 2024", "Fri, 15 Mar 2024", "2024-03-15T09:30:00Z"}) {
    CAPTURE(cell);
    CHECK(to_date(cell, DateOrder::kUnknown) == 19797);
  }
  CHECK(to_date("01/02/2024", DateOrder::kDayFirst) - to_date("01/02/2024", DateOrder::kMonthFirst) == 30);
  CHECK_REFUSED(to_date("01/02/2024", DateOrder::kUnknown), "date_order=");
  CHECK_REFUSED(to_date("3/15/24", DateOrder::kDayFirst), "date_order=");
  CHECK_REFUSED(to_date("2023-02-29", DateOrder::kUnknown), "not a date");
}

TEST_CASE("classes match in any letter case and number spelling") {
  const Classes classes = Classes::parse("Élevé, \"a,b\",1");
  CHECK(classes.find(" élevé ") == 0);
  CHECK(classes.find("A,B") == 1);
  const Classes places = Classes::parse("Hà Nội,οδός,Երևան,istanbul");
  CHECK(places.find("HA\u0300 NO\u0323\u0302I") == 0);
  CHECK(places.find("ΟΔΌΣ") == 1);
  CHECK(places.find("երևան") == 2);
  CHECK(places.find("İstanbul") == 3);
  CHECK(classes.find("1.0") == 2);
  CHECK_FALSE(classes.find("10"));
  CHECK(Classes::parse("3,5,8").find_number(5) == 1);
  CHECK(Classes::parse("cat,dog").find_number(1) == 1);
  CHECK_REFUSED(Classes::parse("yes,YES"), "twice");
  CHECK_REFUSED(Classes::parse("1"), "between 2 and");
}

TEST_CASE("the public file gives the column types, and identifiers are left out") {
  const InferredSchema inferred = infer_schema(register_csv(200, 13), {.label = "Outcome"}, {});
  std::string kinds;
  for (const Column& column : inferred.schema)
    kinds += concat(column.name, static_cast<int>(column.kind), ' ');
  CHECK(kinds == "age0 dose0 seen1 ward2 ");
}

TEST_CASE("other private rows never settle how a row is read") {
  const Reading reading{.label = "outcome"};
  const Job job{{}, Classes::parse("well,ill"), public_from(register_csv(200, 13), reading)};
  const std::string plain_day_first = kTableHeader + "p,30,1,A,25/12/2024,ill\n";
  CHECK(private_from(plain_day_first, job, reading).count() == 1);
  CHECK_REFUSED(private_from(plain_day_first + "q,30,1,A,01/02/2024,ill\n", job, reading),
                "line 3, column \"seen\"");
  CHECK_REFUSED(private_from(plain_day_first + "q,30,1,A,,dead\n", job, reading), "other_labels=drop");
  CHECK(
      private_from(plain_day_first + "q,30,1,A,,dead\n", job, {.label = "outcome", .drop_other_labels = true})
          .count() == 1);
}

}  // namespace
}  // namespace pate::test
