#include "api/prepared.h"

#include "formats/cells.h"

namespace pate {

Preparation::Preparation(Bill bill, Reservation reservation, const Secret& secret, Reserve reserve)
    : bill_(std::move(bill)),
      reservation_(std::move(reservation)),
      secret_(secret),
      reserve_(std::move(reserve)) {
  price();
}

void Preparation::price() {
  bill_.cost = reservation_.budget.cost();
  bill_.mu = reservation_.budget.mu();
  bill_.is_private = !secret_.is_seeded();
}

void Preparation::describe(const Request& request, std::vector<Message> warnings) {
  warnings_ = std::move(warnings);
  if (request.has("delta")) reserve_ = nullptr;
  Purchase& purchase = bill_.purchase;
  if (request.has("column")) purchase.columns = {request.text("column")};
  if (request.has("private") && !request.has("private_labels"))
    purchase.columns.push_back(request.text("label"));
  purchase.where = request.texts("where");
  purchase.group_by = request.text("group_by");
  if (bill_.unit.name == unit::kPerson && bill_.unit.column.empty())
    bill_.unit.column = fold(purchase.group_by);
}

void Preparation::keep_within(Cost cap) {
  const double share = cap.delta * bill_.cost.epsilon / cap.epsilon * (1 + 1e-13);
  if (!reserve_ || share >= bill_.cost.delta || share < 2 * limits::kLeastDelta ||
      bill_.cost.epsilon > cap.epsilon)
    return;
  const double last_digit = std::pow(10, std::floor(std::log10(share)) - 1);
  reservation_ = reserve_(plain_number(brief(std::floor(share / last_digit) * last_digit)).value());
  price();
}

}  // namespace pate
