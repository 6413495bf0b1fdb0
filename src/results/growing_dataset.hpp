#pragma once

#include <string>

#include "results/hdf5.hpp"

namespace hawser::hdf5 {

// A one-dimensional dataset that is written piece by piece.
class GrowingDataset {
 public:
  GrowingDataset(hid_t parent, const std::string& name, hid_t type, std::size_t chunk);

  void append(hid_t memory_type, const void* data, std::size_t count);
  Handle release() { return std::move(dataset_); }

 private:
  Handle dataset_;
  hsize_t size_ = 0;
};

}  // namespace hawser::hdf5
