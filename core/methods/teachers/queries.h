#pragma once

#include "methods/teachers/query_space.h"

namespace pate {

// Something to ask the teachers.
struct Query {
  int row;          // the sampled row that it is, or is most like
  RowVector point;  // in the teachers' features
  RowVector place;  // in the spectral embedding, if there is one
};

Query query_at(const QuerySpace& space, int row);
Query query_like(const QuerySpace& space, const Records& records, int row);

// The centres of at most `count` clusters, the largest first.
std::vector<Query> cluster_queries(const QuerySpace& space, int count, Dice& dice, const Context& context);

// The queries' points, one a row.
Matrix points_of(std::span<const Query> queries);

}  // namespace pate
