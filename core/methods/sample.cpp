#include "methods/sample.h"

namespace pate {

PublicSample::PublicSample(const PublicRecords& records, Dice& dice, const Context& context)
    : pool(&records), rows(records.filled_rows()) {
  if (size() > kMostRows) {
    dice.shuffle(rows);
    rows.resize(kMostRows);
    std::sort(rows.begin(), rows.end());
  }
  encoded = Features{records.encoder}.of(records.records, rows, context);
}

}  // namespace pate
