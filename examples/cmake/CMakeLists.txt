cmake_minimum_required(VERSION 3.25)
project(label_votes LANGUAGES CXX)

find_package(pate 0.2 REQUIRED)
add_executable(label_votes label_votes.cpp)
target_link_libraries(label_votes PRIVATE pate::pate)
