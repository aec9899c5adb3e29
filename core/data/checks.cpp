#include "data/checks.h"

#include "data/overlap.h"

namespace pate {
namespace {

// The share of rows that hold nothing to learn from in this column: a missing cell, or an unlisted category.
double share_unknown(const Table& table, const TableEncoder& encoder, int column) {
  const Column& known = encoder.schema()[column];
  constexpr int kRowsSeen = 20'000;
  const int step = table.count() / kRowsSeen | 1;
  int seen = 0;
  int unknown = 0;
  for (int row = 0; row < table.count(); row += step, ++seen) {
    const float place = encoder.place_of(table.row(row)[column], column);
    const bool is_other =
        known.kind == Column::Kind::kCategory && place == static_cast<float>(known.categories.size());
    unknown += std::isnan(place) || is_other ? 1 : 0;
  }
  return static_cast<double>(unknown) / std::max(seen, 1);
}

// A column may be lost, such as M and F where the public file has male and female.
void check_columns_match(const PrivateRecords& records, const PublicRecords& pool, const Allowed& allowed,
                         const Context& context) {
  const auto* encoder = std::get_if<TableEncoder>(&pool.encoder);
  for (int column = 0; encoder != nullptr && column < std::ssize(encoder->schema()); ++column) {
    const double share = share_unknown(std::get<Table>(records.records), *encoder, column);
    if (share <= 0.5 + share_unknown(std::get<Table>(pool.records), *encoder, column)) continue;
    const Message lost = say("column_mostly_lost",
                             "In {:%} of the private rows, {:q} is missing or is not a public category. Is "
                             "it written the same way in both files?",
                             share, encoder->schema()[column].name);
    if (share > 0.99 && !allowed.lost_column)
      refuse("column_lost", "{} To go on without it, name it in {@ignore} or say {@allow=lost-column}", lost);
    context.warn(lost);
  }
}

void check_labels(const PrivateRecords& records, const Target& target, const Allowed& allowed,
                  const Context& context) {
  if (records.count() == 0) refuse("no_labelled_rows", "no private row has a label among {@classes}");
  // Together, these two are the mark of a misspelt class.
  if (!target.is_number() && !allowed.absent_class && records.dropped_rows * 50 > records.count()) {
    std::vector<bool> occurs(target.outputs());
    for (const int label : records.labels) occurs[label] = true;
    if (const auto absent = std::find(occurs.begin(), occurs.end(), false); absent != occurs.end()) {
      refuse("class_absent",
             "no private row has the class {:q}, and {:#row} with other labels would be left out. Check the "
             "spelling of {@classes} or, if it is right, say {@allow=absent-class}",
             target.classes().name(static_cast<int>(absent - occurs.begin())), records.dropped_rows);
    }
  }
  if (records.dropped_rows > 0)
    context.warn(say("rows_dropped", "Left out {:#row} with a label outside {@classes}, and kept {:,}.",
                     records.dropped_rows, records.count()));
  if (records.unlabelled_rows > 0)
    context.warn(say("rows_unlabelled", "Left out {:#row} with no label, and kept {:,}.",
                     records.unlabelled_rows, records.count()));
}

}  // namespace

void check_ignored(const Reading& reading, const PublicRecords& pool,
                   std::span<const std::string> private_names) {
  for (const std::string& name : reading.ignore) {
    if (std::ranges::count(pool.names, fold(name)) + std::ranges::count(private_names, fold(name)) == 0)
      refuse("ignored_unknown", "{@ignore} names {:q}, and there is no such column. Check its spelling",
             name);
  }
}

void check_records(const PrivateRecords& records, const PublicRecords& pool, const Target& target,
                   const Reading& reading, const Context& context) {
  check_ignored(reading, pool, records.names);
  check_labels(records, target, reading.allowed, context);
  check_columns_match(records, pool, reading.allowed, context);
  check_overlap(records, pool, reading.allowed, context);
}

}  // namespace pate
