// Between a rectilinear grid's blocks of columns, and the even runs of rows that files deal in.
#pragma once

#include <gnomon/io/detail/field_to_write.hpp>

namespace gnomon::detail {

/// Collective: this rank's rows, from each rank's columns of so many bytes.
HostBytes rows_from_blocks(const CellBlock& block, const HostBytes& columns,
                           std::size_t column_bytes);

/// Collective: the reverse, for columns of so many values. Every copy of a column gets it.
std::vector<double> block_from_rows(const CellBlock& block, const std::vector<double>& rows,
                                    std::size_t column_size);

}  // namespace gnomon::detail
